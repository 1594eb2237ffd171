// Why a plan cannot be built, and what could be.

import { addDays, daysBetween, type IsoDate } from '../../lib/dates.ts';
import { clamp } from '../../lib/numbers.ts';
import type { FitnessInputs } from '../../training/fitness/series.ts';
import { sizeOf, sizeText } from '../amount.ts';
import type { Preparation } from '../guard-rails/readiness.ts';
import { recentTraining, trainingIn } from '../recent-training.ts';
import { LONGEST_SEASON_WEEKS } from '../season/weeks.ts';
import { type Aim, usualRace } from './aim.ts';
import { buildPlan, type Plan, reachesRace, type Wishes } from './plan.ts';
import { type Focus, PROGRAMMES } from './programmes.ts';

export interface Shortfall {
  reason: string;
  /** A day on which the same race could be run, and a shorter race for the same day. A plan to each has been built. */
  laterDate?: IsoDate;
  shorterRace?: Focus;
  /** The longest ride that the plan does prepare for. */
  ride_s?: number;
}

/** What a plan gains in a week, with its recovery weeks, taken low so that the first try is mostly enough. */
const WEEKLY_GROWTH = 1.065;

export const isFeasible = (plan: Plan): boolean =>
  reachesRace(plan) && plan.flags.length === 0 && plan.workouts.length > 0;

export function shortfallOf(inputs: FitnessInputs, aim: Aim, wishes: Wishes, plan: Plan): Shortfall {
  const [{ race }, { weakest, unwell }, [flag]] = [aim, plan, plan.flags];
  if (!race || !weakest || reachesRace(plan))
    return {
      reason: flag
        ? `Around what is on the calendar and in \`week\`, every plan raises ${flag.flag} on ${flag.from}: ${flag.detail}. Change that, or run repair_plan first.`
        : 'No day is free to train on: each is ruled out or too short.',
    };
  const recent = recentTraining(inputs);
  const { leg, needed, prepared, share } = weakest;
  const { sport } = leg;
  const text = (size: Preparation['week']): string => sizeText(sizeOf(size, sport), sport, inputs.athlete);
  const without = { ...inputs, events: inputs.events.filter((event) => !race.events.includes(event)) };
  const works = (other: Aim): boolean => isFeasible(buildPlan(without, other, { ...wishes, raceSpeed: undefined }));
  const movedTo = (date: IsoDate): Aim => {
    const newRace = usualRace(aim.focus, date, recent).newRace;
    return {
      ...aim,
      date,
      weeks: undefined,
      race: { ...race, date },
      newRace:
        newRace && aim.sports.length === 1 ? { ...newRace, distance_m: leg.metres, moving_s: leg.seconds } : newRace,
    };
  };
  const extra = Math.ceil(Math.log(1 / clamp(share, 0.05, 1)) / Math.log(WEEKLY_GROWTH)) + 1;
  const room = LONGEST_SEASON_WEEKS - Math.ceil(daysBetween(inputs.today, aim.date) / 7);
  const laterDate = [...new Set([extra, extra + 4, 2 * extra + 8].map((weeks) => Math.min(weeks, room)))]
    .filter((weeks) => weeks > 0)
    .map((weeks) => addDays(aim.date, 7 * weeks))
    .find((date) => works(movedTo(date)));
  let shorterRace = PROGRAMMES[aim.focus].shorter;
  while (shorterRace && !works(usualRace(shorterRace, aim.date, recent))) shorterRace = PROGRAMMES[shorterRace].shorter;
  if (unwell && share >= 1) return { reason: unwell, laterDate, shorterRace };

  const now = trainingIn(recent, sport);
  const from = now ? `From ${text(now.week)} a week` : 'With none lately';
  const limit = laterDate ? 'in the time left' : 'on the days, minutes and peak allowed';
  const isWeekShort = wishes.week.length > 0 && isFeasible(buildPlan(inputs, aim, { ...wishes, week: [] }));
  const advice = isWeekShort ? ' It is within reach without `week`: ask for another day or more minutes.' : '';
  return {
    reason: `${sport}: ${text(leg)} needs at least a longest session of ${text(needed.longest)} and a week of ${text(needed.week)}. ${from}, a safe build reaches ${text(prepared.longest)} and ${text(prepared.week)} ${limit}.${advice}`,
    laterDate,
    shorterRace,
    ride_s:
      aim.focus === 'fondo'
        ? Math.min(share * leg.seconds, 2 * prepared.longest.seconds, 1.25 * prepared.week.seconds)
        : undefined,
  };
}
