import { zonedOf, zoneTotalsOf } from '../../analysis/zones/distribution.ts';
import type { Period } from '../../lib/dates.ts';
import { round, sum } from '../../lib/numbers.ts';
import { counted, excerpt } from '../../lib/text.ts';
import type { Activity } from '../../training/records/activity.ts';
import { type Athlete, type Basis, settingsFor } from '../../training/records/athlete.ts';
import { sportLabel } from '../../training/sports.ts';
import type { Panel, Point, Series } from '../chart.ts';
import { zoneHue } from '../colours.ts';
import { rangeLabel } from '../labels.ts';
import type { Drawing } from './measures.ts';
import { BASIS_NAMES, joined, withUnit } from './measures.ts';
import type { Training } from './periods.ts';
import { periodAxis } from './periods.ts';

/** Below this many seconds, bars are in minutes. */
const HOURS_FROM = 5 * 3600;

/** The zones' names, where every activity's sport has the same ones. */
function zoneNames(activities: Activity[], basis: Basis, athlete: Athlete): string[] {
  const lists = activities.map(({ sport = '' }) => settingsFor(athlete, sport)?.zone_names[basis] ?? []);
  return new Set(lists.map(String)).size === 1 ? (lists[0] ?? []) : [];
}

/** A panel for each measure that the activities count in: in all, or per period. */
export function zonesChart(training: Training, asked?: Basis, period?: Period): Drawing {
  const { athlete, range, activities } = training;
  const when = range.from === range.to ? `on ${range.to}` : `from ${range.from} to ${range.to}`;
  const sessions = zonedOf(activities, athlete, asked);
  const totals = zoneTotalsOf(sessions);
  const [first] = totals;
  if (!first) return { summary: `Nothing to draw: no time in ${asked ?? 'any'} zones ${when}.`, athlete: athlete.name };
  const notes: string[] = [];
  const lacking = activities.filter(({ ignore_time }) => !ignore_time).length - sessions.length;
  if (lacking > 0)
    notes.push(`Left out for lack of time in ${asked ?? 'any'} zones: ${counted(lacking, 'activity', 'activities')}.`);
  if (new Set(sessions.map(({ basis, times }) => `${basis} ${times.length}`)).size > totals.length) {
    notes.push('These activities have different numbers of zones, which are added up by number. Try one sport.');
  }

  const everySecond = totals.flatMap(({ times }) => times);
  const [unit, size] = sum(everySecond) >= HOURS_FROM ? ['h', 3600] : ['min', 60];
  const y = (seconds = 0): number => round(seconds / size, unit === 'h' ? 2 : 1);
  const timeOf = (times: number[]): string => withUnit(round(sum(times) / size, 1), unit);
  const sharesOf = (times: number[]): string[] => times.map((seconds) => `${round((100 * seconds) / sum(times))}%`);
  const zonesBy = (basis: Basis): string => `${BASIS_NAMES[basis].toLowerCase()} zones`;
  const isMixed = totals.length > 1;
  const axis = period && periodAxis(sessions, range, period);
  const panels = totals.map(({ basis, times }): Panel => {
    const head = { label: isMixed ? `Time in ${zonesBy(basis)}` : 'Time', unit, fromZero: true };
    const hues = times.map((_, zone) => zoneHue(zone, times.length));
    if (!axis) {
      const points = sharesOf(times).map((share, zone): Point => [zone, y(times[zone]), share]);
      return { ...head, series: [{ name: 'Time', hue: 'grey', hues, style: 'bars', points }] };
    }
    const sums = axis.periods.map(({ rows }) => zoneTotalsOf(rows).find((each) => each.basis === basis)?.times ?? []);
    const series = hues.map(
      (hue, zone): Series => ({
        name: `Z${zone + 1}`,
        hue,
        style: 'bars',
        points: sums.map((seconds, place) => [place, y(seconds[zone])]),
      }),
    );
    return { ...head, stacked: true, series };
  });
  const names = isMixed ? [] : zoneNames(first.activities, first.basis, athlete);
  const labels = Array.from({ length: Math.max(...totals.map(({ times }) => times.length)) }, (_, zone) =>
    [`Z${zone + 1}`, excerpt(names[zone], 15)].join('\n').trim(),
  );
  const summaries = totals.map(({ basis, times }, index) => {
    const shares = sharesOf(times).map((share, zone) => `Z${zone + 1} ${share}`);
    return `${timeOf(times)} in ${zonesBy(basis)}${index === 0 ? ` ${when}` : ''}: ${shares.join(', ')}.`;
  });
  return {
    notes,
    athlete: athlete.name,
    summary: summaries.join(' '),
    chart: {
      title: [`Time in ${isMixed ? 'zones' : zonesBy(first.basis)}`, ...(training.sports ?? []).map(sportLabel)].join(
        ', ',
      ),
      subtitle: joined(athlete.name, rangeLabel(range), timeOf(everySecond), training.caveat),
      x: axis?.x ?? { kind: 'category', labels },
      panels,
    },
  };
}
