// A whole plan: written week by week within sound growth, then put to the guard rails and eased where they object.

import { addDays, eachDay, type IsoDate, later, startOfWeek, within } from '../../lib/dates.ts';
import type { FitnessInputs } from '../../training/fitness/series.ts';
import { sportFamily } from '../../training/sports.ts';
import { rangeOf } from '../../workout/steps.ts';
import { checkPlan } from '../guard-rails/check.ts';
import { type Flag, flagsBrought, reasonAgainst } from '../guard-rails/flag.ts';
import { unwellRaceFlags } from '../guard-rails/growth.ts';
import { type LegReadiness, raceReadiness, shareOfNeed } from '../guard-rails/readiness.ts';
import type { Rhythm } from '../guard-rails/rhythm.ts';
import { type Timeline, timelineOf } from '../guard-rails/timeline.ts';
import { LONGEST_OF_DAYS } from '../recent-training.ts';
import type { Aim } from './aim.ts';
import { type LongDays, openingsIn } from './days.ts';
import { Diary, type Planned } from './diary.ts';
import { addExtra } from './extras.ts';
import type { WeekEntry } from './given-week.ts';
import { type LeftOut, leftOutOf } from './left-out.ts';
import { type Outline, type OutlineWeek, outlineOf, type SportOutline, type Volume } from './outline.ts';
import { type Pattern, patternOf } from './pattern.ts';
import type { RaceEffort } from './sessions.ts';
import { SportWeeks } from './sport-weeks.ts';

export interface Wishes extends Volume {
  week: readonly WeekEntry[];
  /** The first day to plan; default tomorrow. */
  from?: IsoDate;
  /** Of a running race, in metres a second. */
  raceSpeed?: number;
}

export interface Plan {
  weeks: OutlineWeek[];
  /** In date order. */
  workouts: Planned[];
  /** Of the race's legs, the one that the plan prepares for least. */
  weakest?: LegReadiness;
  /** Why illness or injury puts the race out of reach, if it does. */
  unwell?: string;
  /** What easing the weeks could not clear. */
  flags: Flag[];
  leftOut(): LeftOut[];
}

/** The calendar before the plan, and the plan's workouts. */
interface Written {
  timeline: Timeline;
  planned: readonly Planned[];
}

const MOST_TRIES = 8;
const LEAD_IN_TRIES = 3;
/** A built plan has a real recovery week at least every fifth, whatever its level. */
const RHYTHM: Rhythm = { lighter: 0.8, raised: 0 };
/** Seconds either side of a race pace. */
const PACE_BAND_S = 3;
const ORDER = ['Ride', 'Run', 'Swim'];

/** Form in per cent dips below the band after any long session at a modest fitness, so plans are judged by points. */
export const inPoints = (inputs: FitnessInputs): FitnessInputs =>
  inputs.athlete.form_as_percent ? { ...inputs, athlete: { ...inputs.athlete, form_as_percent: false } } : inputs;

function raceEffortOf({ style, programme }: SportOutline, speed: number | undefined): RaceEffort {
  if (!speed || style.sport !== 'Run' || (style.basis ?? 'pace') !== 'pace') return { effort: programme.race };
  const seconds = Math.round(style.unit / speed);
  return {
    effort: programme.race,
    pace: rangeOf(`secs/${style.suffix}`, seconds + PACE_BAND_S, seconds - PACE_BAND_S),
  };
}

const firstDayOf = ({ today }: FitnessInputs, { from }: Wishes): IsoDate => from ?? addDays(today, 1);

function write(
  timeline: Timeline,
  aim: Aim,
  pattern: Pattern,
  { weeks, sports }: Outline,
  wishes: Wishes,
  damping: ReadonlyMap<IsoDate, number>,
): Diary {
  const diary = new Diary(timeline, aim, pattern);
  const from = firstDayOf(timeline.inputs, wishes);
  const planners = sports
    .toSorted((a, b) => ORDER.indexOf(a.style.sport) - ORDER.indexOf(b.style.sport))
    .map((sport) => new SportWeeks(diary, sport, raceEffortOf(sport, wishes.raceSpeed)));
  for (const [index, week] of weeks.entries()) {
    const sunday = addDays(week.monday, 6);
    // The last week runs on to a race early in the next.
    const dates = eachDay({ from: week.monday, to: index === weeks.length - 1 ? aim.date : sunday }).filter(
      (date) => date >= from,
    );
    if (dates.length === 0) continue;
    const openings = openingsIn(diary, pattern, aim, week, dates);
    const lately = diary.planned.slice(-12);
    const longOn: LongDays = (date) => {
      const own =
        date < week.monday
          ? lately.filter((one) => one.date === date)
          : date > sunday
            ? pattern.slotsOn(date)
            : openings.filter((one) => one.date === date && week.kind !== 'race');
      return own
        .filter(({ role, sport }) => role === 'long' && sport !== 'Swim')
        .map(({ sport }) => sportFamily(sport));
    };
    for (const opening of openings)
      if (opening.workout || !aim.sports.some((sport) => sport === opening.family)) addExtra(diary, opening, week);
    for (const planner of planners) planner.plan(week, index, openings, longOn, damping.get(week.monday) ?? 1);
  }
  return diary;
}

/** The weeks of a flag that the plan can still make light: the lead-in may be spent, and people's own weeks are theirs. */
function weeksToLighten(
  { from, to = from }: Flag,
  { weeks }: Outline,
  { timeline, planned }: Written,
  tries: number,
): OutlineWeek[] {
  const countIn = (monday: IsoDate, workouts: readonly { date: IsoDate }[]): number =>
    workouts.filter(({ date }) => startOfWeek(date) === monday).length;
  const isFromPast = from <= timeline.inputs.today;
  return weeks.filter(
    ({ monday, isLeadIn }) =>
      within(monday, { from, to }) &&
      countIn(monday, planned) > (isFromPast ? countIn(monday, timeline.workouts) : 0) &&
      !(isLeadIn && tries > LEAD_IN_TRIES),
  );
}

/** The weeks to ease for a flag. A run of weeks with no light one has its light ones eased, or else gets one. */
function weeksBehind(raised: Flag, outline: Outline, written: Written, light: Set<IsoDate>, tries: number): IsoDate[] {
  const { flag, from, to = from } = raised;
  const span = { from: startOfWeek(flag === 'high_risk_form' ? addDays(from, -2) : from), to };
  const own = outline.weeks.filter(
    ({ monday }) => within(monday, span) && written.planned.some(({ date }) => startOfWeek(date) === monday),
  );
  if (flag !== 'no_recovery_week') return own.map(({ monday }) => monday);
  const first = weeksToLighten(raised, outline, written, tries).filter(
    ({ monday }, index) => index === 0 || monday <= addDays(from, 28),
  );
  // A race can keep its week from ever being light.
  const lighter = first.filter(
    ({ kind, share }) => (share < 1 || kind === 'away') && (kind !== 'tune-up' || tries <= 2),
  );
  if (lighter.length > 0) return lighter.map(({ monday }) => monday);
  // The lead-in gives way before the first whole week does.
  const last = first[0]?.isLeadIn && first.length <= 2 ? first[0] : first.findLast(({ kind }) => kind === 'load');
  if (last) light.add(last.monday);
  return [];
}

/** A week that the plan leaves light is no room to build up in, so only what is written counts. */
function asPrepared(readiness: LegReadiness): LegReadiness {
  const { leg, needed, prepared } = readiness;
  return { ...readiness, reachable: prepared, share: shareOfNeed(prepared, needed, leg.sport) };
}

export const reachesRace = ({ weakest, unwell }: Plan): boolean => (weakest?.share ?? 1) >= 1 && !unwell;

/** `inputs.events` are what stays on the calendar. */
export function buildPlan(given: FitnessInputs, aim: Aim, wishes: Wishes): Plan {
  const inputs = inPoints({ ...given, events: [...given.events, ...(aim.newRace ? [aim.newRace] : [])] });
  const timeline = timelineOf(inputs);
  const pattern = patternOf(timeline, aim, wishes.week);
  const range = { from: inputs.today, to: addDays(aim.date, LONGEST_OF_DAYS) };
  let known: Flag[] | undefined;
  const [light, damping] = [new Set<IsoDate>(), new Map<IsoDate, number>()];
  for (let tries = 1; ; tries++) {
    const outline = outlineOf(timeline, aim, pattern, wishes, light);
    const diary = write(timeline, aim, pattern, outline, wishes, damping);
    const workouts = diary.planned.toSorted((a, b) => a.date.localeCompare(b.date));
    const legs = aim.race ? raceReadiness(diary.timeline, aim.race).map(asPrepared) : [];
    const [weakest] = legs
      .filter(({ leg }) => aim.sports.some((sport) => sport === leg.sport))
      .sort((a, b) => a.share - b.share);
    const from = later(firstDayOf(inputs, wishes), outline.weeks[0]?.monday ?? aim.date);
    const leftOut = (): LeftOut[] => leftOutOf(pattern, workouts, from, addDays(aim.date, aim.race ? -1 : 0));
    const unwell = aim.race && reasonAgainst(unwellRaceFlags(diary.timeline), [aim.date]);
    const plan = { weeks: outline.weeks, workouts, weakest, unwell, flags: [], leftOut };
    if (!reachesRace(plan)) return plan;
    const raised = checkPlan({ ...inputs, events: [...inputs.events, ...workouts] }, range, RHYTHM).flags.filter(
      ({ flag }) => flag !== 'beyond_preparation' && flag !== 'calendar_runs_out',
    );
    if (raised.length === 0) return plan;
    known ??= checkPlan(inputs, range, RHYTHM).flags;
    const flags = flagsBrought(known, raised);
    const written = { timeline, planned: workouts };
    // A mild flag that the past began is eased as far as it can be, and stands in the way of no plan.
    const own = flags.filter(({ grave, from }) => grave || from > inputs.today);
    const isSettled = (flag: Flag): boolean =>
      !own.includes(flag) &&
      flag.flag === 'no_recovery_week' &&
      weeksToLighten(flag, outline, written, tries).length === 0;
    if (flags.every(isSettled) || tries === MOST_TRIES) return { ...plan, flags: own };
    for (const monday of new Set(flags.flatMap((flag) => weeksBehind(flag, outline, written, light, tries))))
      damping.set(monday, (damping.get(monday) ?? 1) * (0.97 - 0.05 * tries));
  }
}
