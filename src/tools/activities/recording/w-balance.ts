import { figuresOf } from '../../../analysis/recording/figures.ts';
import { sliceOf } from '../../../analysis/recording/timeline.ts';
import { drainsOf, wBalanceOf } from '../../../analysis/recording/w-balance.ts';
import { criticalModelOf } from '../../../analysis/thresholds/assess.ts';
import { FIT_DAYS, powerModelOf } from '../../../analysis/thresholds/critical.ts';
import { cleanCurves } from '../../../history/curves/clean.ts';
import { daysUpTo } from '../../../lib/dates.ts';
import { round } from '../../../lib/numbers.ts';
import { at, equalSpans, type Samples } from '../../../lib/samples.ts';
import type { Withheld } from '../../../lib/withheld.ts';
import { ownSettings } from '../../../training/records/athlete.ts';
import type { Curve } from '../../../training/records/curves.ts';
import { clockTime, measured } from '../../../training/units.ts';
import type { RecordingContext } from '../../kit/lookups/recording.ts';
import { limited } from '../../kit/replies/notes.ts';
import { table } from '../../kit/replies/table.ts';
import type { Reply } from '../../kit/tool.ts';

const MOST_EFFORTS = 10;
const COURSE_POINTS = 10;

const lowestOf = (balance: Samples): number => balance.reduce((lowest, joules) => Math.min(lowest, joules));
const kilojoules = (joules: number): number => round(joules / 1000, 1);

/** The bests up to the activity, where a fit to them has to stand in for a setting. */
async function curveToFit(opened: RecordingContext): Promise<Curve | undefined> {
  const { activity, athlete, sport, thresholds } = opened;
  const hasCurve = criticalModelOf(sport) === 'power' && ownSettings(athlete, sport);
  if ((thresholds.ftp && thresholds.w_prime) || !hasCurve) return undefined;
  return (await cleanCurves(opened, { kind: 'power', sport, periods: [daysUpTo(activity.date, FIT_DAYS)] }))[0];
}

export async function wBalance(opened: RecordingContext): Promise<Reply | Withheld> {
  const { whole, window, timeline, thresholds, athlete } = opened;
  if (!whole.power) return { withheld: 'It needs power.' };
  const model = powerModelOf(thresholds, await curveToFit(opened));
  if (!model) return { withheld: 'No FTP is set for this sport.' };
  // What was spent before the window still counts within it.
  const throughout = wBalanceOf(whole.power, whole.elapsed, model);
  const balance = throughout.subarray(window.start, window.end);
  const lowest = lowestOf(balance);
  if (lowest < 0) opened.note("A balance below zero means that FTP or W' is set too low.");
  const drains = drainsOf(balance, throughout[window.start - 1] ?? model.w_prime, model).sort(
    (a, b) => a.left_j - b.left_j,
  );
  const efforts = limited(opened, drains, MOST_EFFORTS, "the efforts shown left the least W'")
    .sort((a, b) => a.start - b.start)
    .map((drain) => {
      const figures = figuresOf(sliceOf(timeline, drain));
      return {
        start: clockTime(figures.start_s),
        ...measured('at', timeline.distance?.[drain.start], 'distance', athlete.units),
        time: clockTime(figures.recorded_s),
        avg_power_w: round(figures.avg_w),
        drained_kj: kilojoules(drain.drained_j),
        left_kj: kilojoules(drain.left_j),
      };
    });
  return {
    model: `an estimate, with ${model.source}`,
    critical_power_w: round(model.cp),
    w_prime_kj: kilojoules(model.w_prime),
    lowest_kj: kilojoules(lowest),
    lowest_at: lowest < model.w_prime ? clockTime(at(timeline.elapsed, balance.indexOf(lowest)) + 1) : undefined,
    efforts: table(efforts),
    course: table(
      equalSpans(balance.length, COURSE_POINTS).map((span) => ({
        from: clockTime(at(timeline.elapsed, span.start)),
        avg_power_w: round(figuresOf(sliceOf(timeline, span)).avg_w),
        lowest_kj: kilojoules(lowestOf(balance.subarray(span.start, span.end))),
      })),
    ),
  };
}
