// A plan's goal time: whether it is within reach, and the pace that a run rehearses.

import { isFullEffort } from '../../analysis/prediction/predict.ts';
import { parseRaceTime } from '../../analysis/prediction/race.ts';
import { daysBetween } from '../../lib/dates.ts';
import type { Aim } from '../../planning/build/aim.ts';
import { PROGRAMMES } from '../../planning/build/programmes.ts';
import { judgedGoal, type RacePace, racePaceOf } from '../../planning/build/race-pace.ts';
import { TRIATHLON } from '../../training/sports.ts';
import { clockTime } from '../../training/units.ts';
import type { Context } from '../kit/context.ts';
import { loadRaceDay } from '../kit/lookups/race-day.ts';
import { loadRaceEvidence } from '../kit/lookups/race-evidence.ts';

/** `metres` is set for a run. */
export type PlanGoal = RacePace & { metres?: number };

/** Over the likely time, from where race pace is no faster than easy running. */
const SOFT_GOAL = 1.12;
/** What a bunch may take off a fondo's likely time, which is worked out for riding alone. */
const IN_BUNCH = 0.85;

async function runGoal(context: Context, aim: Aim, weeks: number, goal?: string): Promise<PlanGoal | undefined> {
  const metres = aim.race?.legs[0]?.metres ?? PROGRAMMES[aim.focus].sports.Run?.metres ?? 0;
  const evidence = await loadRaceEvidence(context);
  const pace = racePaceOf(context.athlete, evidence, metres, weeks, goal ? parseRaceTime(goal, metres) : undefined);
  if (goal && !pace?.likely) context.note('No recent result or threshold pace shows whether the goal is realistic.');
  const { prediction, bestReachable, seconds = 0 } = pace ?? {};
  if (prediction && !bestReachable && seconds < prediction.fastest)
    context.note(
      `Recent results predict ${clockTime(prediction.likely)}, so today the goal is unlikely. It counts on ${pace?.likely === prediction.likely ? 'training that goes well' : 'threshold pace being right'}.`,
    );
  if (prediction && bestReachable && !isFullEffort(prediction.anchor))
    context.note(
      'No recent race is on record. If the athlete is faster, correct threshold pace or leave out the goal.',
    );
  if (pace?.likely && pace.seconds > SOFT_GOAL * pace.likely)
    context.note(
      `The goal is far slower than the ${clockTime(pace.likely)} that results and threshold pace suggest, so race pace may be slower than the easy steps. Ask which is right: leave out the goal, or correct the threshold and rebuild.`,
    );
  return pace && { ...pace, metres };
}

async function otherGoal(context: Context, aim: Aim, weeks: number, goal: string): Promise<PlanGoal> {
  const usual =
    aim.sports.length > 1
      ? { sport: TRIATHLON, distance: aim.focus }
      : { sport: 'Ride', distance: `${PROGRAMMES[aim.focus].sports.Ride?.metres}m` };
  const { time, goal_s = 0 } = await loadRaceDay(context, { ...(aim.newRace ? usual : { race: aim.date }), goal });
  context.note(
    time
      ? 'The goal is judged on a flat course, and sessions go by the thresholds. plan_race gives its power and paces.'
      : 'The goal could not be judged: plan_race says what is missing. Sessions go by the thresholds.',
  );
  const isFondo = aim.focus === 'fondo';
  if (time && goal_s < time.likely)
    context.note(
      `Today's likely time is ${clockTime(time.likely)}${isFondo ? ', riding alone' : ''}. A faster one counts on ${isFondo ? 'shelter in a bunch' : 'a good day'} and on training that goes well, which plan_race leaves out.`,
    );
  const fastest = time && Math.min(time.fastest, isFondo ? IN_BUNCH * time.likely : time.fastest);
  return judgedGoal(goal_s, time?.likely, fastest, weeks);
}

export async function goalFor(context: Context, aim: Aim, goal: string | undefined): Promise<PlanGoal | undefined> {
  const weeks = daysBetween(context.today, aim.date) / 7;
  if (aim.sports.join() === 'Run') return runGoal(context, aim, weeks, goal);
  if (goal && aim.race) return otherGoal(context, aim, weeks, goal);
  if (goal) context.note('goal is the time of a race, and this block has none.');
  return undefined;
}
