// The two-parameter model: an all-out effort covers a rate times its duration, plus a fixed reserve.

import { round } from '../../lib/numbers.ts';
import { fitLine } from '../../lib/statistics.ts';
import type { Withheld } from '../../lib/withheld.ts';
import { isWithheld } from '../../lib/withheld.ts';
import type { Thresholds } from '../../training/records/athlete.ts';
import { type Curve, type CurvePoint, pointNear } from '../../training/records/curves.ts';
import type { CriticalModel } from '../../training/sports.ts';

/** The curve points to fit, how many it takes, and the reserve that all-out efforts leave, in joules or metres. */
const RULES: Record<CriticalModel, { at: number[]; fewest: number; reserve: [number, number]; unit: string }> = {
  power: { at: [180, 300, 480, 720, 1200], fewest: 4, reserve: [5000, 45_000], unit: 'J' },
  run: { at: [1000, 1500, 3000, 5000], fewest: 3, reserve: [40, 500], unit: 'm' },
  swim: { at: [200, 400, 800], fewest: 2, reserve: [3, 80], unit: 'm' },
};

export interface Best {
  seconds: number;
  /** Watts, or metres a second. */
  rate: number;
  activity_id?: string;
}

export interface CriticalFit {
  /** Critical power or speed. */
  rate: number;
  /** W′ in joules, or D′ in metres. */
  reserve: number;
}

export function bestOf({ at, value, activity_id }: CurvePoint, discipline: CriticalModel): Best {
  return discipline === 'power'
    ? { seconds: at, rate: value, activity_id }
    : { seconds: value, rate: at / value, activity_id };
}

/** The bests that the model is fitted to, shortest first. */
export function bestsToFit(curve: Curve | undefined, discipline: CriticalModel): Best[] {
  return RULES[discipline].at.flatMap((at) => pointNear(curve, at) ?? []).map((point) => bestOf(point, discipline));
}

/** The model flatters long efforts, so a best this much longer than those fitted cannot beat it by this much. */
const DISPROOF = { longer: 1.5, stronger: 1.01 };

function unlessDisproved<Fit extends { rate: number; reserve?: number }>(
  fit: Fit,
  curve: Curve | undefined,
  discipline: CriticalModel,
): Fit | Withheld {
  const longest = bestsToFit(curve, discipline).at(-1)?.seconds ?? Infinity;
  const better = curve?.points.findLast((point) => {
    const { seconds, rate } = bestOf(point, discipline);
    return seconds >= DISPROOF.longer * longest && rate > DISPROOF.stronger * (fit.rate + (fit.reserve ?? 0) / seconds);
  });
  if (!better) return fit;
  return {
    withheld: `The best ${round(better.at)} ${discipline === 'power' ? 's' : 'm'} beats what a fit to the shorter bests allows, so those were not all all-out.`,
  };
}

export function criticalFit(curve: Curve | undefined, discipline: CriticalModel): CriticalFit | Withheld {
  const bests = bestsToFit(curve, discipline);
  const { at, fewest, reserve, unit } = RULES[discipline];
  const line = bests.length >= fewest && fitLine(bests.map(({ seconds, rate }) => ({ x: seconds, y: seconds * rate })));
  if (!line) {
    const lengths = `${at.join(', ')} ${discipline === 'power' ? 's' : 'm'}`;
    return { withheld: `It takes bests at ${fewest} of ${lengths}, and this range has ${bests.length}.` };
  }
  if (line.intercept >= reserve[0] && line.intercept <= reserve[1])
    return unlessDisproved({ rate: line.slope, reserve: line.intercept }, curve, discipline);
  const cause = line.intercept < reserve[0] ? 'short bests were' : 'long bests were';
  return {
    withheld: `The ${cause} probably not all-out, or one is faulty: they give a reserve of ${round(line.intercept)} ${unit}, where ${reserve.join(' to ')} is usual.`,
  };
}

interface CriticalInForce {
  rate: number;
  reserve?: number;
  /** Whose figures they are, in words for a reply. */
  source: string;
}

export const OWN_FIT = "Leadout's fit to the bests";

/** The fit that every tool shows for a curve: ours where the bests support one, and else the service's, if it holds. */
export function criticalOf(
  curve: Curve | undefined,
  model: CriticalModel | undefined,
): CriticalInForce | Withheld | undefined {
  const own = model && criticalFit(curve, model);
  if (own && !isWithheld(own)) return { ...own, source: OWN_FIT };
  const { power_model: power, pace_model: pace } = curve ?? {};
  const [rate, reserve] = pace
    ? [pace.critical_speed_mps, pace.d_prime_m]
    : [power?.critical_power_w, power?.w_prime_j];
  if (!rate) return curve?.points.length ? own : undefined;
  const theirs = { rate, reserve, source: "Intervals.icu's fit; these bests support none of Leadout's" };
  return model ? unlessDisproved(theirs, curve, model) : theirs;
}

export const USUAL_W_PRIME_J = 20_000;

/** The days of bests that thresholds are judged by, unless a range is given. */
export const FIT_DAYS = 90;

/**
 * What W′ balance goes by: FTP and W′ as set, then our fit for whichever is not, then a usual W′. Bests too weak for
 * our fit are too weak for the service's as well. None without FTP or a fit.
 */
export function powerModelOf(
  { ftp, w_prime }: Thresholds,
  curve?: Curve,
): { cp: number; w_prime: number; source: string } | undefined {
  const found = criticalFit(curve, 'power');
  const fit = isWithheld(found) ? undefined : found;
  const cp = ftp ?? fit?.rate;
  const reserve = w_prime ? 'as set or given' : fit ? `from ${OWN_FIT}` : 'assumed, as none is set or can be fitted';
  const source = `${ftp ? 'FTP as critical power' : `critical power from ${OWN_FIT}`}, and W' ${reserve}`;
  return cp ? { cp, w_prime: w_prime ?? fit?.reserve ?? USUAL_W_PRIME_J, source } : undefined;
}
