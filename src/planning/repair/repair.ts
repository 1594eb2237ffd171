// Mends any calendar by cutting, easing and moving what is there. What was missed is never made up.

import { countByStatus, reviewCalendar } from '../../analysis/compliance.ts';
import { addDays, type DateRange, earlier, type IsoDate, later, startOfWeek, within } from '../../lib/dates.ts';
import { groupBy } from '../../lib/lists.ts';
import { clamp } from '../../lib/numbers.ts';
import { counted } from '../../lib/text.ts';
import type { FitnessInputs } from '../../training/fitness/series.ts';
import { STEEPEST_RAMP } from '../../training/fitness/state.ts';
import { type CalendarEvent, isRace, isTraining } from '../../training/records/calendar.ts';
import { stepsOf } from '../../workout/planned.ts';
import { isDiscipline } from '../build/efforts.ts';
import { inPoints } from '../build/plan.ts';
import { checkPlan, type Verdict } from '../guard-rails/check.ts';
import { type Flag, flagsBrought } from '../guard-rails/flag.ts';
import { hardSeconds } from '../hard-sessions.ts';
import { layoffsOf } from '../layoffs.ts';
import { plannedByDay, totalLoad } from '../schedule.ts';
import { firstMonday } from '../season/weeks.ts';
import { familyOf } from '../workout-amount.ts';
import { clearDays } from './days.ts';
import { type Mend, Mending, type Origin } from './mending.ts';
import { followRace } from './moved-race.ts';
import { resized } from './resize.ts';
import { cutBack, fitSizes } from './sizes.ts';
import { isTaxing } from './taxing.ts';
import { followThresholds } from './thresholds.ts';

/** With what the guard rails still say of the mended calendar. */
export interface Repair extends Verdict {
  mends: Mend[];
}

const MOST_PASSES = 12;
const CUTS = { load: 0.88, recovery: 0.79, intensity: 0.8 };
/** What one trim leaves of a session. */
const TRIM = { most: 0.75, least: 0.95 };
/** About the load that moves each by a point. The next pass takes what is still over. */
const LOAD_A_POINT = { fitness: 45, form: 10 };
const MOST_FATIGUE = 29;

/** Of the weeks that would break a run of loading ones, the one that needs the least cut. */
function addRecovery(mending: Mending, run: DateRange): void {
  const { activities, events, today } = mending.inputs;
  const training = [...activities, ...[...plannedByDay(mending.inputs).values()].flat()];
  const loadIn = (monday: IsoDate): number => totalLoad(training.filter(({ date }) => startOfWeek(date) === monday));
  const first = later(addDays(run.from, 7), firstMonday(today));
  const ahead = mending.open.filter(({ date }) =>
    within(date, { from: first, to: earlier(run.to, later(addDays(run.from, 34), addDays(first, 6))) }),
  );
  // A race keeps its week from ever being light.
  const raceWeeks = events.filter(isRace).map(({ date }) => startOfWeek(date));
  const [week] = [...groupBy(ahead, ({ date }) => startOfWeek(date))]
    .filter(([monday]) => !raceWeeks.includes(monday))
    .map(([monday, own]) => ({
      own,
      share: (CUTS.recovery * Math.max(...[7, 14, 21].map((days) => loadIn(addDays(monday, -days))))) / loadIn(monday),
    }))
    .sort((a, b) => b.share - a.share);
  if (week) cutBack(mending, week.own, Math.min(week.share, 0.95), 'a recovery week, or five would go by without one');
}

/** Takes some load off a few days, from their heaviest sessions. None is removed: each has its own purpose. */
function shed(mending: Mending, events: readonly CalendarEvent[], excess: number, reason: string): void {
  let left = excess;
  for (const event of events.toSorted((a, b) => (b.load ?? 0) - (a.load ?? 0))) {
    const { load = 0 } = event;
    if (left <= 0 || load === 0) return;
    const after = resized(event, clamp(1 - left / load, TRIM.most, TRIM.least), false, mending.recent);
    if (!after) continue;
    mending.replace(event, after, reason);
    left -= load - (after.load ?? 0);
  }
}

function mendRhythm(mending: Mending, { flag, from, to = from, sport, detail, severity = 1 }: Flag): void {
  const openIn = (range: DateRange): CalendarEvent[] => mending.open.filter(({ date }) => within(date, range));
  const [{ athlete }, own] = [mending.recent, openIn({ from, to }).filter((event) => familyOf(event) === sport)];

  if (flag === 'stacked_hard_days') {
    const hard = openIn({ from, to }).filter((event) => familyOf(event) !== 'Swim' && isTaxing(event, athlete));
    const [least] = hard.sort((a, b) => mending.secondsOf(a) - mending.secondsOf(b));
    if (least) mending.cut(least, 1, true, `it would be one of ${detail}`);
  } else if (flag === 'too_much_intensity') {
    const [most] = own.sort((a, b) => hardSeconds(b, athlete) - hardSeconds(a, athlete));
    if (most && isTaxing(most, athlete))
      mending.cut(most, CUTS.intensity, false, 'more hard work than the week can carry');
  } else if (flag === 'long_session_jump' || (flag === 'return_from_illness' && to === from)) {
    if (own.length > 1) cutBack(mending, own, CUTS.load / severity, detail);
  } else if (flag === 'volume_jump' && from !== startOfWeek(from)) {
    cutBack(mending, own, CUTS.load / severity, detail);
  } else if (flag === 'ramp') {
    const excess = LOAD_A_POINT.fitness * (severity - STEEPEST_RAMP);
    shed(mending, openIn({ from, to }), excess, 'fitness would climb too steeply this week');
  } else if (flag === 'high_risk_form') {
    const excess = LOAD_A_POINT.form * (severity - MOST_FATIGUE);
    shed(mending, openIn({ from: addDays(from, -4), to: from }), excess, 'fatigue would reach the high-risk band');
  } else if (flag === 'no_recovery_week') addRecovery(mending, { from, to });
}

function judgedByName({ open, edits }: Mending): string[] {
  const count = open.filter((event) => isDiscipline(familyOf(event)) && stepsOf(event).length === 0).length;
  return count > 0 && edits > 0
    ? [
        `Without steps, how hard a workout is could be judged only by its name and load: check ${counted(count, 'such workout')}.`,
      ]
    : [];
}

export function repairPlan(given: FitnessInputs, keep: readonly number[], origin: Origin): Repair {
  const [mending, { builtFor }] = [new Mending(inPoints(given), keep, origin), origin];

  const check = (): Verdict => {
    const { inputs } = mending;
    return checkPlan(inputs, { from: inputs.today, to: inputs.events.findLast(isTraining)?.date ?? inputs.today });
  };
  const lately = reviewCalendar(given, { from: addDays(given.today, -14), to: given.today });
  const known = check().flags;
  const isUpset = (raised: Flag): boolean =>
    mending.edits > 0 && (layoffsOf(given.events).length > 0 || flagsBrought(known, [raised]).length > 0);
  const isToMend = (raised: Flag): boolean => {
    const { flag } = raised;
    // Without recorded training, load says nothing of what the athlete is used to.
    if (mending.recent.sports.length === 0) return flag === 'stacked_hard_days';
    // A plan without light weeks is its author's choice, unless illness, missed work or the repair has upset it.
    return (
      flag !== 'no_recovery_week' || isUpset(raised) || countByStatus(lately).missed > 1 || mending.open.some(builtFor)
    );
  };
  followRace(mending, builtFor);
  followThresholds(mending);
  for (let pass = 1; ; pass++) {
    const { edits } = mending;
    clearDays(mending);
    fitSizes(mending);
    const verdict = check();
    if (pass < MOST_PASSES) for (const flag of verdict.flags.filter(isToMend)) mendRhythm(mending, flag);
    if (mending.edits === edits || pass === MOST_PASSES)
      return { ...verdict, unchecked: [...verdict.unchecked, ...judgedByName(mending)], mends: mending.mends };
  }
}
