import { addDays, daysUpTo, within } from '../../lib/dates.ts';
import { present } from '../../lib/lists.ts';
import { round } from '../../lib/numbers.ts';
import { recordedDays } from '../../training/fitness/series.ts';
import { formBand, formOf, STEEPEST_RAMP } from '../../training/fitness/state.ts';
import type { WellnessMetric } from '../../training/metrics/metric.ts';
import { HRV, HRV_SDNN, RESTING_HR } from '../../training/metrics/wellness-metrics.ts';
import { RATING_WORDS } from '../../training/ratings.ts';
import { type CalendarEvent, isIllness, overlaps } from '../../training/records/calendar.ts';
import { type Baseline, baselineOf, readingsOf } from '../trends/baseline.ts';
import { type Case, type Concern, concernsAmong, type Verdict } from './concern.ts';

/** One bad night is not a trend. */
const FEWEST_IN_WEEK = 3;
/** A very steady baseline would make any change stand out. */
const SMALLEST_CHANGE = 0.05;
const INJURED_FROM = 3;

function weekAgainstBaseline({ wellness, today }: Case, metric: WellnessMetric): Baseline | undefined {
  const readings = readingsOf(wellness, metric.value).filter(({ date }) => date <= today);
  const inWeek = readings.filter(({ date }) => within(date, daysUpTo(today, 7)));
  const baseline = inWeek.length >= FEWEST_IN_WEEK ? baselineOf(readings) : undefined;
  return baseline?.mean === undefined ? undefined : baseline;
}

export function recovery(record: Case): Verdict {
  const measures = [
    { name: 'HRV', worse: -1, baseline: weekAgainstBaseline(record, HRV) ?? weekAgainstBaseline(record, HRV_SDNN) },
    { name: 'resting HR', worse: 1, baseline: weekAgainstBaseline(record, RESTING_HR) },
  ];
  const changes = measures.map(({ name, worse, baseline }) => {
    const { week_mean, mean, sd = 0 } = baseline ?? {};
    if (week_mean === undefined || mean === undefined) return undefined;
    const isOff = worse * (week_mean - mean) > Math.max(sd, SMALLEST_CHANGE * mean);
    return isOff ? `${name} ${round(week_mean)}, usually ${round(mean)}` : undefined;
  });
  return {
    concerns: concernsAmong({ recovery: present(changes).join('; ') }),
    lacks: measures.some(({ baseline }) => baseline) ? undefined : 'recovery',
  };
}

const spanOf = ({ category, date, end_date }: CalendarEvent): string =>
  `${category.toLowerCase()} ${date} to ${end_date}`;

export function illness({ events, wellness, today }: Case): Verdict {
  const entry = events.find((event) => isIllness(event) && overlaps(event, { from: today, to: today }));
  const rated = wellness.findLast(({ date, injury }) => injury && within(date, daysUpTo(today, 7)))?.injury ?? 0;
  const marked = entry && spanOf(entry);
  const felt = rated >= INJURED_FROM && `injury rated ${RATING_WORDS.injury[rated - 1] ?? rated}`;
  return { concerns: concernsAmong({ ill: marked ?? felt }) };
}

/** By the service's own values for yesterday: today's would count what is only planned. */
export function overload({ wellness, today, athlete }: Case): Verdict {
  const day = recordedDays(wellness).find(({ date }) => date === addDays(today, -1));
  if (!day) return { concerns: [] };
  const signs = [
    formBand(day, athlete.form_as_percent) === 'high risk' ? `form ${round(formOf(day))}` : undefined,
    (day.ramp ?? 0) > STEEPEST_RAMP ? `fitness +${round(day.ramp, 1)} in a week` : undefined,
  ];
  return { concerns: concernsAmong({ overload: present(signs).join('; ') }) };
}

/** Reasons to think twice before giving an athlete work. An illness counts for a week after its end. */
export function cautionsFor(record: Case): Concern[] {
  const week = daysUpTo(record.today, 8);
  const ended = record.events.findLast((event) => isIllness(event) && within(event.end_date, week));
  const { concerns: ill } = illness(record);
  const lately = concernsAmong({ ill: ill.length === 0 && ended && spanOf(ended) });
  return [...ill, ...lately, ...recovery(record).concerns, ...overload(record).concerns];
}
