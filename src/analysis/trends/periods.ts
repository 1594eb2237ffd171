import {
  type DateRange,
  dayCount,
  daysBetween,
  type IsoDate,
  type Period,
  periodAround,
  periodLabel,
  periodsIn,
} from '../../lib/dates.ts';
import { groupBy } from '../../lib/lists.ts';

/** The longest range, in days, that each period is the default for. Levels, such as weight, blur sooner than totals. */
export const LONGEST_RANGE = {
  totals: { day: 21, week: 190, month: 1100 },
  levels: { day: 120, week: 840, month: Number.POSITIVE_INFINITY },
};

export function usualPeriod(range: DateRange, of: keyof typeof LONGEST_RANGE): Period {
  return (['day', 'week', 'month'] as const).find((period) => dayCount(range) <= LONGEST_RANGE[of][period]) ?? 'year';
}

/** A total over part of a period, or over one that is still running, would read as a drop. */
export const isWholePeriod = ({ from, to }: DateRange, range: DateRange, today: IsoDate): boolean =>
  from >= range.from && to <= range.to && to < today;

const LONGEST_USUAL_REST = 6;

/** Whether a range opens with more empty days than lie between its activities as a rule, so that they may not be rest. */
export function mayPrecedeHistory(range: DateRange, activities: readonly { date: IsoDate }[]): boolean {
  const first = activities[0]?.date;
  if (!first) return true;
  const empty = daysBetween(range.from, first);
  const spacing = (): number =>
    dayCount({ from: first, to: range.to }) / new Set(activities.map(({ date }) => date)).size;
  return empty > LONGEST_USUAL_REST || (empty > 1 && empty > spacing());
}

/** Where a history's first period counts from: its own start, if the days up to the first activity pass for rest. */
export function countedFrom(known: DateRange, activities: readonly { date: IsoDate }[], period: Period): IsoDate {
  const { from } = periodAround(known.from, period);
  return mayPrecedeHistory({ from, to: known.to }, activities) ? known.from : from;
}

export interface PeriodRows<Row> extends DateRange {
  label: string;
  rows: Row[];
}

/** Every period that touches a range, empty ones too, each with its rows. */
export function rowsByPeriod<Row extends { date: IsoDate }>(
  rows: readonly Row[],
  range: DateRange,
  period: Period,
): PeriodRows<Row>[] {
  const groups = groupBy(rows, ({ date }) => periodLabel(date, period));
  return periodsIn(range, period).map((span) => {
    const label = periodLabel(span.from, period);
    return { ...span, label, rows: groups.get(label) ?? [] };
  });
}
