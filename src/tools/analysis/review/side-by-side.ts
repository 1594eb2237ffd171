// A review's rows by week, month or year, with the other period's beside them.

import { weeksBackFrom } from '../../../analysis/review/spans.ts';
import { usualPeriod } from '../../../analysis/trends/periods.ts';
import {
  addDays,
  type DateRange,
  daysBetween,
  earlier,
  later,
  periodLabel,
  periodsIn,
  within,
} from '../../../lib/dates.ts';
import { prefixed } from '../../../lib/objects.ts';
import { counted } from '../../../lib/text.ts';
import { DISTANCE, LOAD, TIME } from '../../../training/metrics/activity-metrics.ts';
import { viewOf } from '../../../training/metrics/metric.ts';
import type { Context } from '../../kit/context.ts';
import { totalsOf } from '../../kit/replies/activity-rows.ts';
import { limited, notePartPeriods } from '../../kit/replies/notes.ts';
import type { Reply } from '../../kit/tool.ts';
import { restrictedIn, type Stretch } from '../compared-totals.ts';
import { longestEntry } from './sections.ts';

const MOST_WEEKS = 53;

function figuresIn(
  context: Context,
  { chosen, possible, known }: Stretch,
  span: DateRange | undefined,
  withLongest: boolean,
): Reply {
  if (!span || span.to < known.from || span.from > known.to) return {};
  const own = chosen.filter(({ date }) => within(date, span));
  const totals = totalsOf(own, context.athlete);
  const keys = [TIME, DISTANCE, LOAD].map((metric) => viewOf(metric, context.athlete.units).key);
  return {
    ...Object.fromEntries(keys.map((key) => [key, totals[key]])),
    restricted: restrictedIn(possible, span),
    ...(withLongest && longestEntry(own, context)),
  };
}

/** With `day`, in weeks counted back from it; otherwise by the calendar. */
export function rowsOf(context: Context, ours: Stretch, theirs: Stretch | undefined, day?: string): Reply[] {
  const { range, known } = ours;
  const apart = theirs ? daysBetween(range.from, theirs.range.from) : 0;
  const moved = ({ from, to }: DateRange): DateRange => ({ from: addDays(from, apart), to: addDays(to, apart) });
  const figures = (span: DateRange, other: DateRange | undefined): Reply => ({
    ...figuresIn(context, ours, span, day !== undefined),
    ...(theirs && prefixed('other', figuresIn(context, theirs, other, day !== undefined))),
  });
  if (day) {
    const weeks = weeksBackFrom(day, theirs ? earlier(known.from, addDays(theirs.known.from, -apart)) : known.from)
      .map((week, back) => ({ week, weeks_before: back + 1 }))
      .filter(({ week }) => week.from <= range.to);
    const [last, first] = [weeks[0]?.week, weeks.at(-1)?.week];
    if (last && last.to >= context.today) context.note('The last week is unfinished.');
    if (first && daysBetween(first.from, first.to) < 6) context.note(`The first week counts from ${first.from} only.`);
    return limited(context, weeks, MOST_WEEKS, 'give a later from')
      .reverse()
      .map(({ week, weeks_before }) => ({ weeks_before, from: week.from, ...figures(week, moved(week)) }));
  }
  const usual = usualPeriod(known, 'totals');
  const period = usual === 'day' ? 'week' : usual;
  const spans = periodsIn(known, period);
  notePartPeriods(spans, known, period, context);
  const skipped = periodsIn(range, period).length - spans.length;
  // Months differ in length, so where both ranges start on the same day of one, each month stands beside a month.
  const isAligned =
    period !== 'week' &&
    theirs?.range.from.slice(period === 'year' ? 5 : 8) === range.from.slice(period === 'year' ? 5 : 8);
  const others = theirs && isAligned ? periodsIn(theirs.range, period).slice(skipped) : undefined;
  const over = theirs && !others && known.to === range.to ? daysBetween(moved(range).to, theirs.range.to) : 0;
  if (over > 0) context.note(`The other period is longer, so its last row holds ${counted(over, 'more day')}.`);
  return spans.map((span, place) => {
    const cut = { from: later(span.from, known.from), to: earlier(span.to, known.to) };
    const beside = moved(cut.to === range.to && over > 0 ? { ...cut, to: addDays(cut.to, over) } : cut);
    return { [period]: periodLabel(span.from, period), ...figures(cut, others ? others[place] : beside) };
  });
}
