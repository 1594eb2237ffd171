import { round } from '../lib/numbers.ts';
import { describeMismatch } from './compare.ts';
import type { DraftStep } from './compile/flatten.ts';
import type { Line } from './compile/lines.ts';
import { unmeasuredSeconds } from './distance.ts';
import { disciplineOf } from './habits.ts';
import { isHard, resolveTarget, thresholdsOf } from './resolve.ts';
import { BASES, endsOf, isTargeted, type Step, type WorkoutContext } from './steps.ts';
import { isUnpaced, steadySpeed } from './usual-speed.ts';

const MOST_LINES_NAMED = 8;
const LEAST_REST_S = 5;

function linesNamed(lines: readonly Line[]): string {
  const numbers = [...new Set(lines.map(({ number }) => number))];
  const more = numbers.length > MOST_LINES_NAMED ? ` and ${numbers.length - MOST_LINES_NAMED} more` : '';
  return `${numbers.length > 1 ? 'Lines' : 'Line'} ${numbers.slice(0, MOST_LINES_NAMED).join(', ')}${more}`;
}

/** Names each threshold that these steps need and the athlete has not set, and none that is set. */
export function missingThresholds(steps: readonly Step[], context: WorkoutContext): string[] {
  const { ftp, lthr, max_hr, threshold_speed, hr_zones } = thresholdsOf(context);
  const leaves = steps.flatMap((block) => block.steps ?? [block]);
  const uses = (units: RegExp): boolean =>
    leaves.some((step) => BASES.some((basis) => units.test(step[basis]?.units ?? '')));
  const needs: [unknown, RegExp, string][] = [
    [ftp, /^w$|ftp|power/, 'FTP, so power steps have no load'],
    [
      threshold_speed,
      /pace|secs/,
      'threshold pace, so pace steps have no load and reach a Garmin without their targets',
    ],
    [lthr, /hr/, 'LTHR, so heart-rate steps have no load'],
    [max_hr, /hr/, 'maximum heart rate, so the load of heart-rate steps cannot be predicted'],
    [hr_zones?.length, /hr_zone/, 'heart-rate zones, so steps in those zones have no target'],
  ];
  return needs
    .filter(([value, units]) => !value && uses(units))
    .map(([, , lack]) => `${context.sport} has no ${lack}.`);
}

function unbroken(steps: readonly DraftStep[], context: WorkoutContext): DraftStep[] {
  return steps.flatMap((step, index) => {
    if (step.steps) {
      const alone = step.steps.length === 1 && (step.reps ?? 1) > 1;
      return alone ? step.steps.filter((only) => isHard(only, context)) : unbroken(step.steps, context);
    }
    const before = steps[index - 1];
    return before && isHard(step, context) && !describeMismatch([step], [before]) ? [step] : [];
  });
}

/** What is valid, but may not be what was meant. */
export function warningsOf(steps: readonly DraftStep[], context: WorkoutContext): string[] {
  const leaves = steps.flatMap((block) => block.steps ?? [block]);
  const about = (found: readonly { line: Line }[], warning: string): string[] =>
    found.length > 0 ? [`${linesNamed(found.map(({ line }) => line))}: ${warning}`] : [];
  const topZone = thresholdsOf(context).power_zones?.length ?? 0;
  const untargeted = leaves.filter((step) => !isTargeted(step) && step.intensity !== 'rest');
  const speed = steadySpeed(context.sport) ?? 0;
  const mixed = leaves.some(({ hr }) => hr) && leaves.some(({ pace }) => pace);
  return [
    ...missingThresholds(steps, context),
    ...about(
      disciplineOf(context.sport) === 'other' ? [] : untargeted,
      'no target, so the load that Intervals.icu stores counts nothing there.',
    ),
    ...about(
      speed ? leaves.filter((step) => isUnpaced(step, context)) : [],
      `no pace, so the time is an estimate, at ${round(3.6 * speed, 1)} km/h. Intervals.icu will store a shorter one. Give a pace or a time.`,
    ),
    ...about(
      leaves.filter(
        ({ intensity, duration = LEAST_REST_S, text, verbatim }) =>
          intensity === 'rest' && duration < LEAST_REST_S && !text && !verbatim,
      ),
      `the send-off leaves under ${LEAST_REST_S} s of rest.`,
    ),
    ...about(unbroken(steps, context), 'the same hard step comes again with no recovery between.'),
    ...about(
      leaves.filter(({ power }) => power?.units === 'power_zone' && endsOf(power).includes(topZone)),
      'the top power zone has no upper end, which inflates the load that Intervals.icu stores. Give a percentage instead.',
    ),
    ...about(
      leaves.filter(({ power }) => power?.mmp_duration),
      'the load of an MMP target is not predicted.',
    ),
    ...(unmeasuredSeconds(steps, context) &&
    leaves.some((step) => step.distance || resolveTarget(step, 'pace', context))
      ? [
          'Some steps are timed and have no pace, so the whole distance is unknown. Intervals.icu shows that of the others.',
        ]
      : []),
    ...(mixed
      ? ['Heart-rate and pace targets are mixed. Load counts only one kind, and a watch may show only one.']
      : []),
  ];
}
