import * as z from 'zod';
import { hourSpeed, parseResult, parseTime } from '../../analysis/prediction/race.ts';
import { assessThreshold, criticalModelOf, likelyTest, swimTestSpeed } from '../../analysis/thresholds/assess.ts';
import { FIT_DAYS } from '../../analysis/thresholds/critical.ts';
import { assessHeartRate, HELD_SECONDS } from '../../analysis/thresholds/heart-rate.ts';
import { readableOf } from '../../analysis/trends/volume.ts';
import { timelineFor } from '../../history/recordings.ts';
import { ifOffered } from '../../intervals/errors.ts';
import type { DateRange } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import { round } from '../../lib/numbers.ts';
import { eftpsOf } from '../../training/metrics/wellness-metrics.ts';
import type { Activity } from '../../training/records/activity.ts';
import { type Athlete, paceUnitFor } from '../../training/records/athlete.ts';
import { sportFamily } from '../../training/sports.ts';
import { clockTime } from '../../training/units.ts';
import { pastRange } from '../kit/arguments/range.ts';
import { rangeArguments, refuseInapplicable, sportsArgument } from '../kit/arguments/vocabulary.ts';
import type { Context } from '../kit/context.ts';
import { loadRecords } from '../kit/lookups/curves.ts';
import { asChecked } from '../kit/lookups/mended-summary.ts';
import { type Args, defineTool, type Reply } from '../kit/tool.ts';
import { assessmentEntries, proposalOf, type Threshold, thresholdFor } from './threshold-entries.ts';
import { activitiesIn } from './training.ts';

const time = z.string().max(20).transform(parseTime).optional();

const input = {
  sport: sportsArgument.describe('E.g. Run or Ride,Run; default each one trained'),
  ...rangeArguments('-89d'),
  result: z.string().max(60).optional().describe('A run race to go by instead: "10k 41:30"'),
  swim_400: time.describe('All-out 400 test time, m:ss'),
  swim_200: time.describe('All-out 200 test time, m:ss'),
  pool: z.enum(['m', 'yd']).optional().describe("The swim test's unit; default as set"),
};

/** The thresholds that a given race result or swim test comes to. */
function fromTests(args: Args<typeof input>, athlete: Athlete): (Reply & { sport: string })[] {
  const { result, swim_400, swim_200, pool = paceUnitFor(athlete, 'Swim') === '100y' ? 'yd' : 'm' } = args;
  if (!swim_400 !== !swim_200) throw new UserError('A swim test needs both swim_400 and swim_200.');
  if (!swim_400) refuseInapplicable(args, ['pool'], 'applies only with swim_400 and swim_200');
  const tests: [sport: string, speed: number, method: string][] = [];
  if (result)
    tests.push(['Run', hourSpeed(parseResult(result, athlete.units)), "The pace for one hour, by Riegel's rule"]);
  if (swim_400 && swim_200)
    tests.push([
      'Swim',
      swimTestSpeed(swim_400, swim_200, pool),
      `CSS: 200 ${pool} over the difference of the two times`,
    ]);
  return tests.map(([sport, speed, method]) => {
    const threshold = thresholdFor(athlete, sport);
    const { entry, set } = threshold;
    return { sport, ...entry('set', set), ...entry('estimate', speed), method, ...proposalOf(threshold, speed) };
  });
}

async function heartRate(
  context: Context,
  { sport, settings }: Threshold,
  range: DateRange,
  tests: string[],
): Promise<Reply | undefined> {
  const [curve] = await loadRecords(context, { kind: 'hr', sport, periods: [range] }, { unbrokenAt: HELD_SECONDS });
  const found = assessHeartRate(settings?.lthr, curve, tests);
  if (!found) return undefined;
  const { verdict, estimate, floor, change, best } = found;
  return {
    set_bpm: settings?.lthr,
    estimate_bpm: round(estimate),
    at_least_bpm: round(floor),
    verdict,
    best: { time: clockTime(best.at), hr_bpm: round(best.value), activity: best.activity_id },
    update_sport_settings: change && { sport, lthr: round(estimate) },
  };
}

async function fromBests(context: Context, sport: string, range: DateRange, all: readonly Activity[]): Promise<Reply> {
  const { athlete, today } = context;
  const threshold = thresholdFor(athlete, sport);
  const { basis, settings, set, entry } = threshold;
  const model = criticalModelOf(sport);
  if (!settings) return { sport, withheld: 'It has no sport settings of its own, and so no curve.' };
  if (!model)
    return {
      sport,
      ...entry('set', set),
      withheld: 'Only riding, running and swimming have a model. get_curves has the bests.',
    };
  const activities = all.filter((activity) => settings.sports.includes(activity.sport ?? ''));
  const [curve] = activities.length > 0 ? await loadRecords(context, { kind: basis, sport, periods: [range] }) : [];
  const training = { curve, activities: await asChecked(context, activities, curve), all, today };
  const test = likelyTest(training, model);
  const timeline = test && (await timelineFor(context.history, test));
  const assessment = assessThreshold(set, model, { ...training, timeline });
  if (assessment.hard.length > 0)
    context.note(
      'hard_sessions are the latest three that were hard on the whole. list_activities with search "hard" has all.',
    );
  if (set && (assessment.estimate ?? assessment.floor ?? 0) > 1.1 * set)
    context.note('A rise of over 10% can come from a faulty file: see check_data_quality.');
  const wellness = basis === 'power' && activities.length > 0 ? await ifOffered(context.history.wellness(range)) : [];
  const eftp = basis === 'power' ? eftpsOf({ wellness: wellness ?? [], activities }, sport) : [];
  return {
    sport,
    ...entry('set', set),
    ...assessmentEntries(assessment, threshold, today),
    threshold_hr: activities.some(({ avg_hr }) => avg_hr)
      ? await heartRate(context, threshold, range, assessment.tests)
      : undefined,
    eftp_w: eftp.length > 0 ? { first: round(eftp[0]), latest: round(eftp.at(-1)) } : undefined,
  };
}

export const assessThresholds = defineTool({
  name: 'assess_thresholds',
  title: 'Is the FTP, threshold pace or CSS right?',
  description:
    'Set FTP, threshold pace, CSS and threshold HR against recent bests or a given result, with evidence and new zones; a positive change_pct is stronger or faster. Use before update_sport_settings.',
  effect: 'read',
  toolset: 'full',
  phrases: [
    'is my ftp still right, accurate, too high or too low',
    'estimate my threshold, do i need to retest',
    'workouts feel too easy or too hard, should i raise it',
    "critical power or critical speed, W'",
    'training paces from a 10k race result',
    'css from a 400/200 swim test',
    'performance potential',
    'is my lthr or lactate threshold heart rate right',
    'zwift and garmin give different numbers, which to believe',
    'are my zones out of date',
  ],
  input,
  async handler(args, context) {
    const given = fromTests(args, context.athlete);
    if (given.length > 0) {
      const untested = args.sport?.some((sport) => !given.some((test) => test.sport === sportFamily(sport)));
      refuseInapplicable(
        args,
        untested ? ['from', 'to', 'sport'] : ['from', 'to'],
        'cannot apply beside a given result or swim test',
      );
      return { sports: given };
    }
    const range = await pastRange(context, args, FIT_DAYS);
    const all = await activitiesIn(context, range);
    const trained = ['Ride', 'Run', 'Swim'].filter((sport) => readableOf(all, sport).length > 0);
    const sports = await Promise.all((args.sport ?? trained).map((sport) => fromBests(context, sport, range, all)));
    return {
      ...range,
      sports,
      withheld: sports.length === 0 ? 'There is no ride, run or swim in this range.' : undefined,
    };
  },
});
