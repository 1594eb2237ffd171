import { randomInt } from 'node:crypto';
import * as z from 'zod';
import { unlessMissing } from '../../intervals/errors.ts';
import { fetchLibraryWorkout } from '../../intervals/library/fetch.ts';
import { UserError } from '../../lib/errors.ts';
import { present } from '../../lib/lists.ts';
import type { LibraryWorkout } from '../../training/records/library.ts';
import { compileOrThrow } from '../../workout/compile/compile.ts';
import { workoutContext } from '../../workout/context.ts';
import { splitDescription } from '../../workout/description.ts';
import { FORMATS } from '../../workout/files/file.ts';
import { textToExport } from '../../workout/files/saved.ts';
import { predictWorkout } from '../../workout/service/predict.ts';
import { readWorkout } from '../../workout/service/read.ts';
import { idArgument, sportName } from '../kit/arguments/vocabulary.ts';
import type { Context } from '../kit/context.ts';
import { findEvent } from '../kit/lookups/event.ts';
import { findingTable, totalEntries } from '../kit/replies/workout-entries.ts';
import { defineTool } from '../kit/tool.ts';

async function findSaved(context: Context, eventId?: number, workoutId?: number): Promise<Partial<LibraryWorkout>> {
  if (eventId !== undefined) return findEvent(context, eventId);
  if (workoutId === undefined) return {};
  const found = await unlessMissing(fetchLibraryWorkout(context.account.api, context.athlete.id, workoutId));
  if (found) return found;
  throw new UserError(`Workout ${workoutId} is not in this athlete's library. list_workouts gives ids.`);
}

export const exportWorkout = defineTool({
  name: 'export_workout',
  title: 'Save a workout as a file',
  description: 'Saves a workout as a new file, and says what the format lost. Use for Zwift, a trainer or a watch.',
  effect: 'local',
  toolset: 'full',
  phrases: [
    'export a workout to a zwo file for zwift',
    'download a planned workout as a fit file for my watch',
    'erg or mrc file for the trainer, trainerroad or rouvy',
    'copy a session to the device by usb or cable',
  ],
  input: {
    format: z.enum(FORMATS).describe('Only fit holds pace and HR'),
    event_id: idArgument.optional().describe('A planned workout'),
    workout_id: idArgument.optional().describe('Or a library workout'),
    workout: z.string().optional().describe('Or step text'),
    sport: sportName.optional().describe('Needed for text'),
    name: z.string().max(200).optional().describe("Default the workout's"),
  },
  async handler(args, context) {
    const { athlete, session, now } = context;
    if (present<unknown>([args.event_id, args.workout_id, args.workout]).length !== 1) {
      throw new UserError('Give exactly one of event_id, workout_id and workout.');
    }
    const saved = await findSaved(context, args.event_id, args.workout_id);
    const sport = args.sport ?? saved.sport;
    if (!sport) throw new UserError('Give the sport, such as Ride or Run.');
    // Every format but FIT is for a trainer.
    const setting = workoutContext(athlete, sport, args.format !== 'fit' || saved.indoor);
    const compiled = args.workout === undefined ? undefined : compileOrThrow(args.workout, setting);
    const text = compiled?.text ?? textToExport(saved.description ?? '', setting);
    const { steps, options } = readWorkout(text);
    if (steps.length === 0)
      throw new UserError('That workout has no steps to export. check_workout turns its text into steps.');
    if (!compiled && text !== saved.description) {
      context.note(
        'Exported as its text means it. Intervals.icu reads the saved text otherwise: check_workout shows how, and gives text to save.',
      );
    }

    const prediction = predictWorkout(steps, setting);
    const name = args.name ?? saved.name ?? `${sport} workout`;
    const file = {
      name,
      notes: splitDescription(text).notes,
      poolLength: options.pool_length,
      steps: prediction.steps,
    };
    const { exportWorkout: write } = await import('../../workout/files/export.ts');
    const { content, lost } = write(file, args.format, setting, { created: now, serial: randomInt(1, 2 ** 32 - 1) });
    return {
      ...(await session.files.save(name, `.${args.format}`, content)),
      ...totalEntries(prediction, setting, athlete),
      lost,
      findings: compiled && findingTable(compiled),
    };
  },
});
