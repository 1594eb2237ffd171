// One workout made shorter or easier, whoever wrote it.

import { UserError } from '../../lib/errors.ts';
import { round } from '../../lib/numbers.ts';
import type { Athlete } from '../../training/records/athlete.ts';
import type { CalendarEvent } from '../../training/records/calendar.ts';
import { adjustWorkout } from '../../workout/adjust/adjust.ts';
import { type Cut, marked, withLengths, withReps } from '../../workout/adjust/rename.ts';
import { workoutContext } from '../../workout/context.ts';
import { type DescriptionParts, editDescription, splitDescription } from '../../workout/description.ts';
import { predictionOf, stepsOf, totalsOfSteps } from '../../workout/planned.ts';
import { countedSteps } from '../../workout/steps.ts';
import { storedWorkout } from '../../workout/stored.ts';
import { type LaidOutStep, writeWorkout } from '../../workout/write.ts';
import { goesByDistance, sizeOf } from '../amount.ts';
import { isDiscipline } from '../build/efforts.ts';
import { PURPOSES } from '../build/progressions.ts';
import { easySession, type Written } from '../build/sessions.ts';
import { downTo, roundedDown, SMALLEST, type Style, sizeName, styleOf } from '../build/style.ts';
import type { RecentTraining } from '../recent-training.ts';
import { amountIn, familyOf } from '../workout-amount.ts';
import { effortsOf, isTaxing } from './taxing.ts';

/** Rides are named in hours. */
const timeNameIn = (style?: Style): ((seconds: number) => string) | undefined =>
  style?.sport === 'Ride' ? (seconds) => sizeName(style, seconds) : undefined;

const SHORTEST_S = 1200;
/** With less of it left than this, a hard session becomes an easy one. */
const STILL_HARD = 0.55;
const EASY_LOAD_AN_HOUR = 45;

export function withText(event: CalendarEvent, text: Partial<DescriptionParts>, athlete: Athlete): CalendarEvent {
  const edited = { ...event, description: editDescription(event.description ?? '', text), intensity_factor: undefined };
  return { ...edited, ...totalsOfSteps(edited, athlete) };
}

/** A long step that a cut has left at an odd length, rounded down as a coach would write it. One rep is no repeat. */
function tidied(step: LaidOutStep, style?: Style): LaidOutStep | LaidOutStep[] {
  const { reps, steps = [], distance, duration = 0 } = step;
  if (reps) return reps > 1 ? step : steps.map((each, index) => (index === 0 ? { ...each, heading: '' } : each));
  if (!distance) return duration > 120 ? { ...step, duration: downTo(duration, duration > 900 ? 300 : 60) } : step;
  return style?.sport === 'Run' && distance > style.unit
    ? { ...step, distance: round(downTo(distance, style.unit / 2), 4) }
    : step;
}

/** The main set keeps as much as it can, and the intensity stays. */
function shortened(
  event: CalendarEvent,
  share: number,
  recent: RecentTraining,
  style?: Style,
): CalendarEvent | undefined {
  const { description = '', sport = 'Other', indoor } = event;
  const [context, whole] = [workoutContext(recent.athlete, sport, indoor), amountIn(event, recent)];
  try {
    const before = storedWorkout(splitDescription(description).workout, context);
    // Easy going is cut first, so distance falls more slowly than time.
    for (const margin of [1, 0.96, 0.9]) {
      const seconds = downTo(margin * share * Math.min(whole.seconds, before.prediction.duration), 60);
      const after = storedWorkout(
        writeWorkout(
          adjustWorkout(before, { seconds }, context).layout.flatMap((step) => tidied(step, style)),
          context,
        ),
        context,
      );
      const cut = withText(event, { workout: after.text }, recent.athlete);
      if (sizeOf(amountIn(cut, recent), sport) > share * sizeOf(whole, sport)) continue;
      const [was = [], is = []] = [event, cut].map((one) => effortsOf(one, recent.athlete));
      const opensHard = (one: CalendarEvent): boolean =>
        effortsOf(one, recent.athlete)?.[0]?.step === countedSteps(stepsOf(one))[0]?.step;
      // With no efforts left, or no room to warm up for them, it is another session.
      if (was.length > 0 && (is.length === 0 || (opensHard(cut) && !opensHard(event)))) return undefined;
      const efforts = was.flatMap(({ amount }, index) =>
        is.slice(index, index + 1).map((left): Cut => [amount, left.amount]),
      );
      const cuts: Cut[] = [[whole, amountIn(cut, recent)], ...efforts];
      return {
        ...cut,
        name: marked(event.name, withReps(withLengths(event.name, cuts, timeNameIn(style)), before, after)),
      };
    }
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
  return undefined;
}

/** An easy workout as one step, at the target of its longest. */
function plain(event: CalendarEvent, size: number, recent: RecentTraining, style: Style): CalendarEvent {
  const { sport = 'Other', indoor } = event;
  const whole = amountIn(event, recent);
  const leaves = countedSteps(predictionOf(event, recent.athlete)?.steps ?? []).map(({ step }) => step);
  const [{ text, power, hr, pace, distance } = {}] = leaves.sort((a, b) => (b.duration ?? 0) - (a.duration ?? 0));
  const length =
    distance && goesByDistance(sport)
      ? { distance: round(size, 4) }
      : { duration: downTo((whole.seconds * size) / sizeOf(whole, sport), 300) };
  const workout = writeWorkout([{ text, power, hr, pace, ...length }], workoutContext(recent.athlete, sport, indoor));
  const cut = withText(event, { workout }, recent.athlete);
  const lostSet = stepsOf(event).some(({ reps }) => reps);
  const name = lostSet
    ? easyFor(event, size, style).name
    : withLengths(event.name, [[whole, amountIn(cut, recent)]], timeNameIn(style));
  return { ...cut, name: marked(event.name, name) };
}

const easyFor = ({ name = '' }: CalendarEvent, size: number, style: Style): Written =>
  easySession(style, size, /^long|tune.?up/i.test(name) && size / style.rate >= 4500 ? 'long' : 'easy');

/** What people wrote stays. The note of a set that is gone does not. */
function madeEasy(event: CalendarEvent, size: number, { athlete }: RecentTraining, style: Style): CalendarEvent {
  const { description = '', sport = 'Other', indoor } = event;
  const { name, steps } = easyFor(event, size, style);
  const notes = PURPOSES.has(splitDescription(description).notes) ? '' : undefined;
  const workout = writeWorkout(steps, workoutContext(athlete, sport, indoor));
  return withText({ ...event, name }, { workout, notes }, athlete);
}

function scaled(
  event: CalendarEvent,
  share: number,
  isEased: boolean,
  recent: RecentTraining,
  style?: Style,
): CalendarEvent {
  const moving_s = event.moving_s && downTo(event.moving_s * share, 60);
  const load =
    event.load &&
    round(Math.min(event.load * share, isEased ? (EASY_LOAD_AN_HOUR * (moving_s ?? 0)) / 3600 : event.load));
  const cut = {
    ...event,
    moving_s,
    load,
    distance_m: event.distance_m && Math.floor(event.distance_m * share + 0.01),
    intensity_factor: isEased ? undefined : event.intensity_factor,
  };
  return {
    ...cut,
    name: marked(
      event.name,
      withLengths(event.name, [[amountIn(event, recent), amountIn(cut, recent)]], timeNameIn(style)),
    ),
  };
}

/** A workout at no more than a share of its time and distance, and easy if asked. None if too little is left to be worth it. */
export function resized(
  event: CalendarEvent,
  share: number,
  mustBeEasy: boolean,
  recent: RecentTraining,
): CalendarEvent | undefined {
  const [sport, whole, hasSteps] = [familyOf(event), amountIn(event, recent), stepsOf(event).length > 0];
  const taxes = isTaxing(event, recent.athlete);
  if (!isDiscipline(sport)) {
    if (share * whole.seconds < SHORTEST_S || (hasSteps && taxes && mustBeEasy)) return undefined;
    return hasSteps ? shortened(event, share, recent) : scaled(event, share, taxes && mustBeEasy, recent);
  }
  const style = styleOf(sport, recent);
  const size = roundedDown(style, share * sizeOf(whole, sport) + 1);
  if (size < SMALLEST[sport]) return undefined;
  const isEased = taxes && (mustBeEasy || share < STILL_HARD);
  if (!hasSteps && !isEased && !event.foreign_doc)
    return scaled(event, size / sizeOf(whole, sport), false, recent, style);
  if (hasSteps && !taxes && sport !== 'Swim') return plain(event, size, recent, style);
  const cut = hasSteps && !isEased ? shortened(event, share, recent, style) : undefined;
  const easySize = roundedDown(style, Math.min(size, share * whole.seconds * style.rate));
  return cut ?? (easySize >= SMALLEST[sport] ? madeEasy(event, easySize, recent, style) : undefined);
}
