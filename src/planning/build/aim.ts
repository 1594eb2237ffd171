// What a plan is for: a race, or a block of some weeks.

import { addDays, type IsoDate } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import { sum } from '../../lib/numbers.ts';
import type { FitnessInputs } from '../../training/fitness/series.ts';
import { type CalendarEvent, racesAfter } from '../../training/records/calendar.ts';
import { sportFamily, TRIATHLON } from '../../training/sports.ts';
import { legOf, MARATHON_LIKE_M, type RaceDay, raceDaysOf } from '../race-days.ts';
import { chooseRace } from '../races.ts';
import { type RecentTraining, recentTraining, trainingIn } from '../recent-training.ts';
import { firstMonday, weeksUntil } from '../season/weeks.ts';
import { DISCIPLINES, type Discipline } from './efforts.ts';
import { type Focus, PROGRAMMES } from './programmes.ts';

export interface Aim {
  focus: Focus;
  sports: Discipline[];
  /** The race's day, or a block's last. */
  date: IsoDate;
  /** Whatever its category on the calendar, it is tapered for as an A race. */
  race?: RaceDay;
  /** The race, where the calendar does not have it yet. */
  newRace?: CalendarEvent;
  /** Whole weeks to plan; without it, all that are left. */
  weeks?: number;
}

const USUAL_BLOCK_WEEKS = 8;
const LONGEST_RUN_M = 51_000;
const LONGEST_TIME_TRIAL_S = 5400;

const sportsOf = (focus: Focus): Discipline[] => DISCIPLINES.filter((sport) => PROGRAMMES[focus].sports[sport]);

function focusOfRace({ legs, name = '', events }: RaceDay): Focus | undefined {
  const metres = (sport: string): number => sum(legs.filter((leg) => leg.sport === sport).map((leg) => leg.metres));
  const [ride, run] = [metres('Ride'), metres('Run')];
  if (ride && run) return ride < 30_000 ? 'sprint' : ride < 65_000 ? 'olympic' : ride < 135_000 ? '70.3' : 'ironman';
  if (run > LONGEST_RUN_M)
    throw new UserError('Plans go up to 50 km on foot. For an ultra, use plan_season and plan_events.');
  if (run) return run < 7500 ? '5k' : run < 15_000 ? '10k' : run < MARATHON_LIKE_M ? 'half' : 'marathon';
  if (sportFamily(events[0]?.sport ?? '') !== 'Ride') return undefined;
  const isShort = legs.some(({ seconds }) => seconds < LONGEST_TIME_TRIAL_S);
  return isShort || /time.?trial|\bi?tt\b/i.test(name) ? 'time_trial' : 'fondo';
}

function usualFocus(recent: RecentTraining): Focus {
  if (DISCIPLINES.every((sport) => trainingIn(recent, sport)?.isSure)) return 'olympic';
  const main = recent.sports.find(({ sport }) => sport === 'Run' || sport === 'Ride');
  if (main) return main.sport === 'Run' ? '10k' : 'ftp';
  throw new UserError('There is no race ahead, and no recent running or riding to go by. Give `focus`.');
}

/** A race of a programme's usual distances. */
export function usualRace(focus: Focus, date: IsoDate, recent: RecentTraining): Aim {
  const [{ name, sports: own }, sports] = [PROGRAMMES[focus], sportsOf(focus)];
  const legs = sports.map((sport) => legOf(sport, undefined, own[sport]?.metres, recent));
  const newRace: CalendarEvent = {
    ...{ id: 0, date, end_date: date, category: 'RACE_A', name },
    ...(sports.length > 1 ? { sport: 'Other', tags: [TRIATHLON] } : { sport: sports[0] }),
    distance_m: Math.round(sum(legs.map(({ metres }) => metres))),
  };
  return { focus, sports, date, newRace, race: { date, category: 'RACE_A', name, events: [newRace], legs } };
}

/** Without `race`, the next A race or else B race, unless `weeks` end well before it or `focus` is for another. */
export function aimOf(inputs: FitnessInputs, given: { race?: string; weeks?: number; focus?: Focus }): Aim {
  const { events, today } = inputs;
  const recent = recentTraining(inputs);

  const coming = raceDaysOf(racesAfter(events, today), recent);
  const suits = (race: RaceDay): boolean =>
    weeksUntil(race.date, today) <= (given.weeks ?? Number.POSITIVE_INFINITY) + 1 &&
    (!given.focus || (focusOfRace(race) ?? given.focus) === given.focus);
  const next = ['RACE_A', 'RACE_B'].flatMap((kind) => coming.filter(({ category }) => category === kind));
  const date = given.race
    ? chooseRace(given.race, events, today).date
    : (given.focus ? next : next.slice(0, 1)).find(suits)?.date;
  if (date && date <= today) throw new UserError(`The race must be after today, ${today}.`);
  const race = coming.find((each) => each.date === date);
  if (!date || (!race && given.focus === 'ftp')) {
    const focus = given.focus ?? usualFocus(recent);
    const weeks = date ? Math.max(1, weeksUntil(date, today)) : (given.weeks ?? USUAL_BLOCK_WEEKS);
    return { focus, sports: sportsOf(focus), date: addDays(firstMonday(today), 7 * weeks - 1), weeks };
  }
  const focus = given.focus ?? (race && focusOfRace(race));
  if (!focus)
    throw new UserError(
      race
        ? `The race on ${date} is not known as a run, ride or triathlon of some distance. Give \`focus\`; for other sports, use plan_season.`
        : `The calendar has no race on ${date}. Give \`focus\` to say what it is, and it is added.`,
    );
  const weeks = given.race && given.weeks ? Math.min(given.weeks, weeksUntil(date, today)) : undefined;
  const usual = usualRace(focus, date, recent);
  if (!race) return { ...usual, weeks };
  const legs = race.legs.length > 0 ? race.legs : (usual.race?.legs ?? []);
  const sports = usual.sports.filter((sport) => legs.some((leg) => leg.sport === sport));
  if (sports.length === 0)
    throw new UserError(`The race on ${date} is in another sport than ${focus}. Leave out \`focus\` or \`race\`.`);
  return { focus, sports, date, weeks, race: { ...race, legs, category: 'RACE_A' } };
}
