import { round } from '../../../lib/numbers.ts';
import { excerpt } from '../../../lib/text.ts';
import type { Mend } from '../../../scheduling/entries/workout-checker.ts';
import { formatPace } from '../../../training/pace.ts';
import type { Athlete, Basis } from '../../../training/records/athlete.ts';
import { sportDistance } from '../../../training/shown.ts';
import type { Compilation } from '../../../workout/compile/compile.ts';
import type { CompileContext } from '../../../workout/compile/token.ts';
import { unmeasuredSeconds } from '../../../workout/distance.ts';
import { atUsualSpeed, expectedLoad } from '../../../workout/load.ts';
import { resolveTarget } from '../../../workout/resolve.ts';
import type { Prediction } from '../../../workout/service/predict.ts';
import { BASES, countedSteps, type Step, type WorkoutContext } from '../../../workout/steps.ts';
import { writeTarget } from '../../../workout/write.ts';
import type { Call } from '../session.ts';
import type { Reply } from '../tool.ts';
import { limited } from './notes.ts';
import { type Table, tableIfAny } from './table.ts';

const QUOTED_CHARACTERS = 200;
const MOST_MENDS = 30;

/** `stored_seconds` and `stored_load` are what the service will show, where doing the workout differs. */
export function totalEntries(prediction: Prediction, context: WorkoutContext, athlete: Athlete): Reply {
  const expected = atUsualSpeed(prediction, context);
  const load = expectedLoad(expected, context);
  const isWhole = unmeasuredSeconds(prediction.steps, context) === 0;
  return {
    seconds: expected.duration,
    stored_seconds: expected.duration === prediction.duration ? undefined : prediction.duration,
    ...sportDistance((isWhole && prediction.distance) || undefined, context.sport, athlete),
    load,
    stored_load: load === prediction.load ? undefined : prediction.load,
  };
}

/** A target as written, and what it comes to for the athlete. */
interface ShownTarget {
  target: string;
  unit: 'watts' | 'bpm' | 'pace';
  value: string | number | undefined;
}

function resolvedValue(step: Step, basis: Basis, context: CompileContext): Omit<ShownTarget, 'target'> | undefined {
  const resolved = resolveTarget(step, basis, context);
  if (!resolved) return undefined;
  const ends = [resolved.start, resolved.end];
  if (basis === 'pace') {
    const unit = context.paceUnit ?? context.units.distance;
    return { unit: 'pace', value: [...new Set(ends.map((speed) => formatPace(speed, unit)))].join(' to ') };
  }
  const [start, end] = ends.map((value) => round(value));
  return { unit: basis === 'power' ? 'watts' : 'bpm', value: start === end ? start : `${start}-${end}` };
}

/** Each target once, in the athlete's watts, bpm or pace. */
export function shownTargets(steps: readonly Step[], context: CompileContext): ShownTarget[] {
  const shown = new Map<string, ShownTarget>();
  for (const { step } of countedSteps(steps)) {
    for (const basis of BASES) {
      const [written, resolved] = [step[basis], resolvedValue(step, basis, context)];
      const target = written && writeTarget(written, context);
      if (target && resolved) shown.set(target, { target, ...resolved });
    }
  }
  return [...shown.values()];
}

export const targetTable = (steps: readonly Step[], context: CompileContext): Table | undefined =>
  tableIfAny(shownTargets(steps, context).map(({ target, unit, value }) => ({ target, [unit]: value })));

export function findingTable(result: Compilation): Table | undefined {
  if (!result.ok) {
    return tableIfAny(
      result.refusals.map(({ line, reason, corrected }) => ({ kind: 'refused', line, reason, corrected })),
    );
  }
  return tableIfAny([
    ...result.warnings.map((reason) => ({ kind: 'warning', reason })),
    ...result.mends.map(({ line, from, to }) => ({
      kind: 'mended',
      line,
      written: excerpt(from, QUOTED_CHARACTERS),
      corrected: excerpt(to, QUOTED_CHARACTERS),
    })),
  ]);
}

export const mendTable = (call: Call, mends: readonly Mend[]): Table | undefined =>
  tableIfAny(limited(call, mends, MOST_MENDS, 'check_workout shows every mend of a workout'));
