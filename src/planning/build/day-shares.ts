// How a sport's week is shared between the days beside its long session: as the athlete's own week is.

import { clamp, mean, sum } from '../../lib/numbers.ts';
import type { Opening } from './days.ts';
import type { SportOutline } from './outline.ts';
import { SMALLEST } from './style.ts';
import type { Budget, Part } from './week-parts.ts';

/** The most that a day takes over its share, of what other days have no room for. */
const OVER_SHARE = 1.15;
/** The most that a day grows faster than its week. */
const OVER_GROWTH = 1.5;
/** What a usual day keeps of its size, whatever the others ask for. */
const KEPT = 0.7;
/** A day that the athlete is not used to, beside their mean one. */
const NEW_DAY = 0.85;

/** A day's claim beside the others. */
export function weightOf({ usual }: Opening, { openings }: Budget): number {
  const middle = mean(openings.flatMap((each) => each.usual ?? []));
  return middle ? (usual ?? NEW_DAY * middle) / middle : 1;
}

/** The least that makes a day worth training on. */
export function leastOn({ usual }: Opening, { week, least }: Budget, { style }: SportOutline): number {
  return usual ? clamp(KEPT * week.share * usual, SMALLEST[style.sport], least) : least;
}

/** The most that keeps a usual day in proportion. It makes up for no shorter long session, nor for days gone by. */
export function inProportion(opening: Opening, budget: Budget, { start }: SportOutline, long?: Part): number {
  const [{ usual }, { week, openings, amount, left, longest }] = [opening, budget];
  if (!usual) return Number.POSITIVE_INFINITY;
  if (week.isLeadIn) return week.share * usual;
  const others = openings.filter((each) => each !== long?.opening && each.role !== 'brick');
  const beside = left - (long ? Math.max(long.least, week.share * longest) : 0);
  const share = (beside * weightOf(opening, budget)) / sum(others.map((each) => weightOf(each, budget)));
  return clamp(OVER_SHARE * share, usual, OVER_GROWTH * usual * Math.max(1, amount / start));
}
