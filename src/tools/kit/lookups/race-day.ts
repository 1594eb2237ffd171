// Everything that a race is planned from, for `plan_race` and the chart of its course.

import type { Surface } from '../../../analysis/course/rider-fit.ts';
import { parseTemperature, parseWind, type Weather } from '../../../analysis/course/weather.ts';
import { HISTORY_WEEKS } from '../../../analysis/prediction/evidence.ts';
import { FIT_DAYS } from '../../../analysis/thresholds/critical.ts';
import { mayPrecedeHistory } from '../../../analysis/trends/periods.ts';
import { cleanCurves } from '../../../history/curves/clean.ts';
import { FORECAST } from '../../../history/documents.ts';
import { withMargins } from '../../../history/doubts.ts';
import { RACE_HORIZON_DAYS } from '../../../history/fitness.ts';
import { timelineFor } from '../../../history/recordings.ts';
import { dateOfForecast } from '../../../intervals/athlete/weather.ts';
import { ifOffered } from '../../../intervals/errors.ts';
import { addDays, daysUpTo, type IsoDate } from '../../../lib/dates.ts';
import { UserError } from '../../../lib/errors.ts';
import { present } from '../../../lib/lists.ts';
import { clamp } from '../../../lib/numbers.ts';
import { excerpt } from '../../../lib/text.ts';
import { enteredLegs, isTriathlonDay, parseGoal } from '../../../planning/race/entry.ts';
import { type Ability, type EnteredLeg, planRace, type RacePlan } from '../../../planning/race/plan.ts';
import { type RiderEvidence, riderEvidenceOf, ridesToFit } from '../../../planning/race/rider.ts';
import { chooseRace, type Goal, raceDate, racesToChoose } from '../../../planning/races.ts';
import { type RecentTraining, recentTraining, trainingIn } from '../../../planning/recent-training.ts';
import { loadOutlook } from '../../../scheduling/outlook.ts';
import type { FitnessInputs } from '../../../training/fitness/series.ts';
import type { Activity } from '../../../training/records/activity.ts';
import { ownSettings, settingsFor } from '../../../training/records/athlete.ts';
import { type CalendarEvent, isRace, racesAfter } from '../../../training/records/calendar.ts';
import { matchesSport, sportFamily, TRIATHLON } from '../../../training/sports.ts';
import { currentWeight } from '../../../training/weight.ts';
import type { RaceDayRequest } from '../arguments/race-day.ts';
import { refuseInapplicable } from '../arguments/vocabulary.ts';
import type { Context } from '../context.ts';
import { givenCourse } from './race-course.ts';
import { loadRaceEvidence } from './race-evidence.ts';

const FORECAST_DAYS = 7;
/** Of a cold call's 12 requests, what the athlete, history, calendar and power curve leave; and what the rest takes. */
const REQUESTS = { spare: 4, forecast: 1, activity: 2, run: 1, furtherYear: 1 };
/** Each costs a request. */
const MOST_RIDES = { alone: 3, beforeRun: 2 };

export interface RaceDayPlan extends RacePlan {
  /** None for a course alone. */
  day?: Goal;
  goal_s?: number;
  weather: Weather & { forecast_for?: string };
  inputs: FitnessInputs;
  activities: readonly Activity[];
}

const withSameDay = (race: CalendarEvent, events: readonly CalendarEvent[]): CalendarEvent[] => [
  race,
  ...events.filter((event) => isRace(event) && event.date === race.date && event !== race),
];

/** The race named. Without a name or a course, today's or the next, of the sport if one is named. */
function raceMeant(args: RaceDayRequest, events: readonly CalendarEvent[], today: IsoDate): Goal | undefined {
  const hasCourse = args.path || args.content || args.activity || args.distance;
  const named = args.race ? chooseRace(args.race, events, today) : undefined;
  if (named && !named.race && !hasCourse)
    throw new UserError(
      `No race is on the calendar for ${named.date}. Give sport, and the course as path, activity or distance. ${racesToChoose(racesAfter(events, addDays(today, -1)))}`,
    );
  if (named || hasCourse) return named;
  const isOfSport = (race: CalendarEvent): boolean =>
    args.sport === TRIATHLON
      ? isTriathlonDay(withSameDay(race, events))
      : matchesSport(race.sport, args.sport && sportFamily(args.sport));
  const races = events.filter((event) => isRace(event) && event.date >= today && isOfSport(event));
  if (races.length === 0)
    throw new UserError(
      'There is no such race ahead on the calendar. Give sport, and the course as path, activity or distance.',
    );
  return chooseRace(races.some(({ date }) => date === today) ? today : 'next', races, today);
}

const needsForecast = ({ temperature, wind }: RaceDayRequest, today: IsoDate, date?: IsoDate): boolean =>
  date !== undefined && date <= addDays(today, FORECAST_DAYS) && !(temperature && wind);

async function weatherFor(context: Context, args: RaceDayRequest, date?: IsoDate): Promise<RaceDayPlan['weather']> {
  const { athlete, history, today, timeZone } = context;
  const celsius = args.temperature ? parseTemperature(args.temperature, athlete.units) : undefined;
  const wind = args.wind ? parseWind(args.wind, athlete.units) : undefined;
  if (!needsForecast(args, today, date)) return { celsius, wind };
  const [{ place = 'the saved place', days = [] } = {}] = (await ifOffered(history.document(FORECAST))) ?? [];
  const day = days.find((one) => dateOfForecast(one, timeZone) === date);
  if (!day) return { celsius, wind };
  const { high_c, low_c = high_c, wind_mps, wind_from_deg } = day;
  return {
    // Races run from the morning into the warm part of the day.
    celsius: celsius ?? (high_c === undefined ? undefined : (2 * high_c + (low_c ?? 0)) / 3),
    wind: wind ?? (wind_mps ? { mps: wind_mps, from: wind_from_deg } : undefined),
    forecast_for: excerpt(place, 40),
  };
}

async function loadRider(
  context: Context,
  weight_kg: number | undefined,
  surface: Surface,
  rides: readonly Activity[],
  mostRequests: number,
): Promise<RiderEvidence> {
  const { athlete, history, today } = context;
  const opened = rides.map(async (activity) => {
    const timeline = await timelineFor(history, activity);
    return timeline && { activity, timeline };
  });
  const [[curve], read] = await Promise.all([
    ownSettings(athlete, surface)
      ? cleanCurves(context, { kind: 'power', sport: surface, periods: [daysUpTo(today, FIT_DAYS)] }, { mostRequests })
      : [],
    Promise.all(opened),
  ]);
  return riderEvidenceOf(athlete, weight_kg, surface, present(read), curve);
}

async function loadAbility(
  context: Context,
  legs: readonly EnteredLeg[],
  activities: readonly Activity[],
  recent: RecentTraining,
  weight_kg: number | undefined,
  spent: number,
  opened?: string,
): Promise<Ability> {
  const has = (sport: string): boolean => legs.some((leg) => leg.sport === sport && leg.course);
  const surface = (['Ride', 'GravelRide'] as const).find(has);
  const requests = Math.max(0, REQUESTS.spare - spent - (has('Run') && surface ? REQUESTS.run : 0));
  // Without an FTP all rests on the bests, so checking them comes before a second ride.
  const wanted = !settingsFor(context.athlete, 'Ride')?.ftp ? 1 : has('Run') ? MOST_RIDES.beforeRun : MOST_RIDES.alone;
  // The ride that is the course costs nothing more.
  const offered = requests > 0 ? activities : activities.filter(({ id }) => id === opened);
  const rides = surface ? ridesToFit(offered, surface, clamp(requests, 1, wanted)) : [];
  // What is left goes on checking bests. Doubtful ones that go unchecked are left out.
  const left = Math.max(0, requests - rides.length);
  const forRuns = has('Run') ? left : 0;
  const [riding, running] = await Promise.all([
    surface && loadRider(context, weight_kg, surface, rides, left - forRuns),
    has('Run') ? loadRaceEvidence(context, { checks: { mostRequests: forRuns } }) : undefined,
  ]);

  const inTraining =
    trainingIn(recent, 'Swim') && activities.some((one) => matchesSport(one.sport, 'Swim') && one.distance_m);
  const swim_mps =
    ownSettings(context.athlete, 'Swim')?.threshold_speed ?? (inTraining ? recent.speed('Swim') : undefined);
  return { riding, running, swim_mps };
}

export async function loadRaceDay(context: Context, args: RaceDayRequest): Promise<RaceDayPlan> {
  const { athlete, history, today } = context;
  const date = args.race ? raceDate(args.race, today) : undefined;
  if (date && date < today) throw new UserError(`${date} has passed. To plan for that course, give it as activity.`);
  // First, so that the shorter spans come from the mirror. The search for a latest activity reaches tomorrow.
  const range = daysUpTo(today, 7 * HISTORY_WEEKS);
  await history.activities({ ...withMargins(range, today), to: addDays(today, args.activity ? 1 : 0) });
  const given = await givenCourse(context, args);
  const activities = await history.activities(range);
  const inputs = await loadOutlook(context, date);
  const day = raceMeant(args, inputs.events, today);
  if (day?.passedOver) context.note(day.passedOver);
  const events = day?.race ? withSameDay(day.race, inputs.events) : [];
  const recent = recentTraining(inputs);
  const legs = enteredLegs({ ...args, given, events }, athlete.units, recent);
  for (const note of legs.flatMap(({ notes = [] }) => notes)) context.note(note);
  if (!legs.some(({ sport }) => matchesSport(sport, 'Ride')))
    refuseInapplicable(args, ['power'], 'applies only to a ride');
  const goal_s = args.goal ? parseGoal(args.goal, legs) : undefined;
  const furtherYears = [
    given?.activity && given.activity.date < withMargins(range, today).from,
    date && date > addDays(today, RACE_HORIZON_DAYS),
    legs.some(({ sport }) => sport === 'Run') && mayPrecedeHistory(range, activities),
  ];
  const spent =
    (args.activity ? REQUESTS.activity : 0) +
    (needsForecast(args, today, day?.date) ? REQUESTS.forecast : 0) +
    REQUESTS.furtherYear * furtherYears.filter(Boolean).length;
  const { weight_kg } = currentWeight(athlete, inputs.wellness, activities);
  const [weather, ability] = await Promise.all([
    weatherFor(context, args, day?.date),
    loadAbility(context, legs, activities, recent, weight_kg, spent, given?.activity?.id),
  ]);
  return {
    ...planRace({ legs, weather, goal_s, power: args.power }, ability),
    day,
    goal_s,
    weather,
    inputs,
    activities,
  };
}
