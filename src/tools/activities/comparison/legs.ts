import { withoutDuplicates } from '../../../analysis/quality/doubts.ts';
import {
  type Brick,
  brickIn,
  LONGEST_TRANSITION_MIN,
  legGroups,
  legsAround,
  timeLegs,
} from '../../../analysis/recording/legs.ts';
import { paceFade } from '../../../analysis/recording/splits.ts';
import { judgedActivities } from '../../../history/doubts.ts';
import { timelineFor } from '../../../history/recordings.ts';
import { mapConcurrently } from '../../../lib/concurrency.ts';
import { addDays, type DateRange } from '../../../lib/dates.ts';
import { UserError } from '../../../lib/errors.ts';
import { present } from '../../../lib/lists.ts';
import { round } from '../../../lib/numbers.ts';
import { LOAD } from '../../../training/metrics/activity-metrics.ts';
import { paceOrSpeed } from '../../../training/shown.ts';
import { clockTime, measured, minutes } from '../../../training/units.ts';
import type { Context } from '../../kit/context.ts';
import { metricEntries } from '../../kit/replies/activity-rows.ts';
import { limited, noteRestricted } from '../../kit/replies/notes.ts';
import { table } from '../../kit/replies/table.ts';
import type { Reply } from '../../kit/tool.ts';
import { type Columns, listed, wholeFigures } from '../rows.ts';

const MOST_BRICKS = 6;

async function brickFigures({ history, athlete }: Context, { ride, run }: Brick): Promise<Reply> {
  const timeline = await timelineFor(history, run);
  return {
    date: ride.date,
    ride_min: minutes(ride.moving_s),
    ride_intensity_factor: round(ride.intensity_factor, 2),
    ride_load: round(ride.load),
    ...measured('run', run.distance_m, 'distance', athlete.units),
    run_pace: paceOrSpeed(run.speed_mps, run.sport, athlete).pace,
    run_avg_hr_bpm: round(run.avg_hr),
    run_fade_pct: round(timeline && paceFade(timeline), 1),
  };
}

/** The legs of the race or brick that an activity belongs to or, without one, the longest series on a date. */
export async function compareLegs(
  context: Context,
  wanted: { id?: string; date: string },
  earlier: DateRange,
  more: Columns,
): Promise<Reply> {
  const { athlete } = context;
  const { date } = wanted;
  const around = withoutDuplicates(await judgedActivities(context, { from: addDays(date, -1), to: addDays(date, 1) }));
  noteRestricted(
    context,
    around.filter((activity) => activity.date === date),
  );
  const legs = legsAround(around, wanted);
  const [first, second] = legs;
  if (!first || !second) {
    throw new UserError(
      `No legs were found on ${date}: they are readable activities that start within ${LONGEST_TRANSITION_MIN} minutes of each other's end. Name two or more activities to compare them anyway.`,
    );
  }
  const timed = timeLegs(legs);
  const rows = timed.legs.map(({ leg, seconds, gap_s }) => ({
    ...listed(leg),
    date: undefined,
    gap_before_s: gap_s,
    time: clockTime(seconds),
    ...wholeFigures(leg, context),
    moving_min: undefined,
    ...more(leg),
  }));
  const totals = { total_time: clockTime(timed.total_s), ...metricEntries([LOAD], legs, athlete) };
  const reply = { date: first.date, ...totals, legs: table(rows) };
  const brick = brickIn(legs);
  if (!brick) return reply;
  const before = withoutDuplicates(await judgedActivities(context, earlier)).filter(({ start }) => start < first.start);
  const newest = present(legGroups(before).map(brickIn)).reverse();
  const bricks = limited(context, newest, MOST_BRICKS, 'the latest bricks are shown');
  const [own, ...others] = await mapConcurrently([brick, ...bricks], (each) => brickFigures(context, each));
  context.note(
    'run_fade_pct is how much slower the second half was, grade-adjusted. Heat, fuel and distance cause fade too.',
  );
  return { ...reply, ride_then_run: own, earlier_bricks: table(others) };
}
