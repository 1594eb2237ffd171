import * as z from 'zod';
import { withoutDuplicates } from '../../analysis/quality/doubts.ts';
import { isWholePeriod, rowsByPeriod } from '../../analysis/trends/periods.ts';
import { readableOf } from '../../analysis/trends/volume.ts';
import type { Zoned } from '../../analysis/zones/distribution.ts';
import { legendOf, splitOf, sweetSpotOf, zonedOf, zoneTotalsOf } from '../../analysis/zones/distribution.ts';
import { type DailyLoads, dailyLoadsOf, monotonyOf } from '../../analysis/zones/monotony.ts';
import { judgedActivities } from '../../history/doubts.ts';
import { firstDayAfter } from '../../history/first-day.ts';
import { addDays, type DateRange, earlier, within } from '../../lib/dates.ts';
import { addedUp, round, sum } from '../../lib/numbers.ts';
import { isWithheld } from '../../lib/withheld.ts';
import type { Activity } from '../../training/records/activity.ts';
import { minutes } from '../../training/units.ts';
import { rangeArguments, refuseInapplicable, sportsArgument } from '../kit/arguments/vocabulary.ts';
import type { Context } from '../kit/context.ts';
import { eachOnce } from '../kit/lookups/doubts.ts';
import { knownDays } from '../kit/lookups/known-days.ts';
import { limited, noteRestricted, noteUnevenTime } from '../kit/replies/notes.ts';
import { table } from '../kit/replies/table.ts';
import { defineTool, type Reply } from '../kit/tool.ts';
import { upToToday, weeksRange } from './training.ts';
import { workByZone } from './zone-work.ts';

const MOST_WEEKS = 60;

function weekRows(
  context: Context,
  sessions: readonly Zoned[],
  all: readonly Activity[],
  range: DateRange,
  loads: DailyLoads,
): Reply[] {
  const latestFirst = rowsByPeriod(sessions, range, 'week').reverse();
  const shown = limited(context, latestFirst, MOST_WEEKS, 'the earlier weeks need an earlier range');
  return shown.reverse().map((week) => {
    const isWhole = isWholePeriod(week, range, context.today);
    const found = monotonyOf(isWhole ? loads(week) : []);
    const evenness = isWithheld(found) ? {} : { monotony: found.monotony, strain: found.strain };
    // Training without zones is unknown time, not none.
    const isUnknown = week.rows.length === 0 && all.some(({ date }) => within(date, week));
    return {
      week: week.from,
      ...(!isUnknown && splitOf(week.rows)),
      pattern: undefined,
      ...evenness,
      partial: !isWhole || undefined,
    };
  });
}

export const analyzeZones = defineTool({
  name: 'analyze_zones',
  title: 'Time in zones, polarization and monotony',
  description:
    'Time and kJ per zone, the low/moderate/high split by week, polarization, monotony and strain. Use for 80/20 and load balance; for one session, analyze_activity.',
  effect: 'read',
  toolset: 'full',
  phrases: [
    'am i really training 80/20',
    'polarized or pyramidal intensity distribution',
    'time in zone 2 this month',
    'too much grey zone, tempo or junk miles, easy days too hard',
    'how much of my running or riding was easy or hard, share by heart rate',
    'time at sweet spot',
    'energy or kilojoules per power zone',
    'training monotony and strain',
    'work or time above threshold over the last 6 weeks',
  ],
  input: {
    ...rangeArguments('8 weeks ago'),
    sport: sportsArgument,
    basis: z
      .enum(['power', 'hr', 'pace'])
      .optional()
      .describe("Whose zones count; default as each sport's settings prefer"),
    exact_kj: z.boolean().optional().describe('kJ per power zone from recordings, slower; default estimated'),
  },
  async handler(args, context) {
    const { today } = context;
    if (args.basis && args.basis !== 'power') refuseInapplicable(args, ['exact_kj'], 'applies only to power zones');
    const range = upToToday(await weeksRange(context, args, 8, 56), context);
    const loaded = await judgedActivities(context, { ...range, from: addDays(range.from, -7) });
    const known = await knownDays(context, range);
    const all = loaded.filter(({ date }) => date >= range.from);
    noteRestricted(context, all);
    const chosen = eachOnce(context, readableOf(all, args.sport));
    noteUnevenTime(context, chosen);
    const sessions = zonedOf(chosen, context.athlete, args.basis);
    const totals = zoneTotalsOf(sessions);

    // Today is not yet a rest day, and monotony needs a week.
    const last = range.to === today && chosen.at(-1)?.date !== today ? addDays(today, -1) : range.to;
    const loadDays = { from: earlier(range.from, addDays(last, -6)), to: last };
    const first = await firstDayAfter(context, { from: loadDays.from, to: range.to });
    const loads = dailyLoadsOf(withoutDuplicates(loaded), args.sport, first);
    const coverage = {
      ...range,
      activities: Object.fromEntries(totals.map(({ basis, activities }) => [basis, activities.length])),
      without_zones: chosen.filter(({ ignore_time }) => !ignore_time).length - sessions.length,
      load_variation: range.from > today ? undefined : { ...loadDays, ...monotonyOf(loads(loadDays)) },
    };
    if (sessions.length === 0) {
      return {
        ...coverage,
        withheld: `No activity in this range has time that counts in ${args.basis ?? 'any'} zones.`,
      };
    }
    context.note(`${legendOf(sessions)} Polarization over 2 is polarized.`);
    const rides = totals.find(({ basis }) => basis === 'power')?.activities ?? [];
    const work = addedUp(await workByZone(context, rides, args.exact_kj ?? false));
    const zones = totals.flatMap(({ basis, times }) =>
      times.map((seconds, index) => ({
        basis,
        zone: `Z${index + 1}`,
        time_min: minutes(seconds),
        pct: round((100 * seconds) / sum(times), 1),
        work_kj: basis === 'power' ? round(work[index]) : undefined,
      })),
    );
    const sweetSpot = args.basis && args.basis !== 'power' ? undefined : sweetSpotOf(chosen);
    if (sweetSpot) context.note('Sweet spot overlaps the power zones, so it is not added to them.');
    return {
      ...coverage,
      split: splitOf(sessions),
      zones: table(zones),
      sweet_spot: sweetSpot && { time_min: minutes(sweetSpot.seconds), pct_of_power_time: round(sweetSpot.percent, 1) },
      weeks: table(weekRows(context, sessions, chosen, known, loads)),
    };
  },
});
