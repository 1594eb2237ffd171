import * as z from 'zod';
import { round, sum } from '../../lib/numbers.ts';
import { counted, excerpt } from '../../lib/text.ts';
import { assumptionsOf, raceMorning } from '../../planning/projection.ts';
import { isMarathon } from '../../planning/races.ts';
import { totalLoad } from '../../planning/schedule.ts';
import { type TaperPlan, taperFor } from '../../planning/taper/plan.ts';
import { eventAmong, eventSummary, withEdits } from '../../scheduling/event-edits.ts';
import { checkHasFitness, loadGoal } from '../../scheduling/outlook.ts';
import { taperEdits } from '../../scheduling/taper-edits.ts';
import { dated } from '../../training/shown.ts';
import { idArgument } from '../kit/arguments/vocabulary.ts';
import { propose } from '../kit/changes/propose.ts';
import type { Context } from '../kit/context.ts';
import { bandedFitness, fitnessEntries, noteAssumptions } from '../kit/replies/fitness.ts';
import { table } from '../kit/replies/table.ts';
import { defineTool, type Reply } from '../kit/tool.ts';
import { raceArgument } from './arguments.ts';

function reasonFor({ missed, days, target, formWith }: TaperPlan): string | undefined {
  if (!missed) return undefined;
  if (missed === 'too low')
    return 'The plan already arrives fresher than the target, with no cut but those in limited_by. A taper adds no load.';
  const atRest = formWith([]);
  const fixed = round(sum(days.map((day) => totalLoad(day.fixed))));
  const around = fixed > 0 ? `, around ${fixed} of fixed load,` : '';
  const rest = `complete rest for ${counted(days.length, 'day')}${around} gives form ${round(atRest, 1)}`;
  return atRest < target
    ? `Even ${rest}. These loads are the nearest that a sound taper gets.`
    : `Only stopping almost entirely would reach it: ${rest}. These loads are the nearest that a sound taper gets.`;
}

function taperReply(context: Context, taper: TaperPlan): Reply {
  const { goal, days, loads, states, untapered } = taper;
  noteAssumptions(context, assumptionsOf(untapered));
  if (isMarathon(goal.race) && days.some(({ workouts }) => workouts.some(({ load }) => !load)))
    context.note('A run without a load cannot be cut here: shorten any long one with plan_events.');
  const [morning, without] = [states.at(-1), untapered.at(-1)];
  const rows = days.map(({ date, fixed, workouts, open, limit }, index) => ({
    ...dated(date),
    load: round((loads[index] ?? 0) + totalLoad(fixed)),
    untapered_load: round(totalLoad([...open, ...fixed])),
    fixed_load: round(totalLoad(fixed)) || undefined,
    form: states[index] && fitnessEntries(states[index]).form,
    planned: [...fixed, ...workouts].map(({ name }) => excerpt(name, 30)).join(' + ') || undefined,
    limited_by: limit,
  }));
  return {
    race: { ...dated(goal.date), name: excerpt(goal.race?.name, 60) },
    target_form: taper.target,
    reached: !taper.missed,
    reason: reasonFor(taper),
    race_morning: morning && bandedFitness(morning, context.athlete),
    without_taper: without && fitnessEntries(without),
    days: table(rows),
  };
}

export const planTaper = defineTool({
  name: 'plan_taper',
  title: 'Taper to a form on race morning',
  description:
    'Daily loads that reach a form on race morning, losing the least fitness. Use to taper; project_fitness only forecasts.',
  effect: 'change',
  toolset: 'full',
  phrases: [
    'how should i taper for my race',
    'what gets my form to +15 on race day',
    'peak, arrive fresh at the start line, target form',
    'back off, ease off or cut my workouts down for race week',
    'how much to train in the last two weeks or final days',
    'wind down or peak ahead of a race',
  ],
  input: {
    race: raceArgument('default next'),
    form: z.number().min(-50).max(100).optional().describe('Target in points; default a fifth of fitness'),
    days: z.number().int().min(1).max(28).default(14).describe('Most days to change; default 14'),
    max_daily_load: z.number().min(1).max(2000).optional().describe('Most load on any day'),
    keep_ids: z.array(idArgument).max(100).default([]).describe('Workouts to leave as they are'),
    shorten: z.boolean().optional().describe('Preview workouts cut to match'),
  },
  async handler({ race = 'next', form, days, keep_ids: keep, max_daily_load: maxDailyLoad, shorten }, context) {
    const { inputs, ...goal } = await loadGoal(context, race);
    checkHasFitness(inputs);
    for (const id of keep) eventAmong(inputs.events, id);
    const taper = taperFor(inputs, goal, { form, days, keep, maxDailyLoad });
    const details = taperReply(context, taper);
    const edits = shorten ? await taperEdits(context, inputs, taper) : [];
    if (edits.length === 0) {
      if (shorten) context.note('No planned workout needs shortening, so there is nothing to save.');
      return details;
    }
    const saved = raceMorning({ ...inputs, events: withEdits(context, inputs.events, edits) }, goal.date);
    if (taper.days.some((day, index) => (taper.loads[index] ?? 0) > Math.round(totalLoad(day.workouts))))
      context.note('Only planned workouts are shortened. The load on other days stands for usual training.');
    if (edits.some(({ before, after }) => after && after.name === before?.name && /\d/.test(String(after.name))))
      context.note('A name that was kept may give a length that is now out of date.');
    return propose(context, 'plan_taper', {
      summary: `taper ${eventSummary(edits)}`,
      edits,
      details: { ...details, with_these_edits: saved && fitnessEntries(saved) },
    });
  },
});
