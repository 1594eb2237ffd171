// A built plan in a few hundred tokens: a row a week, and its first week in full.

import { type IsoDate, startOfWeek, weekday } from '../../lib/dates.ts';
import { groupBy } from '../../lib/lists.ts';
import { round, sum } from '../../lib/numbers.ts';
import { excerpt } from '../../lib/text.ts';
import { amountOf, largest, total, usualSpeed } from '../../planning/amount.ts';
import type { Aim } from '../../planning/build/aim.ts';
import type { LeftOut } from '../../planning/build/left-out.ts';
import type { OutlineWeek } from '../../planning/build/outline.ts';
import { type RecentTraining, trainingIn } from '../../planning/recent-training.ts';
import type { Athlete } from '../../training/records/athlete.ts';
import type { CalendarEvent } from '../../training/records/calendar.ts';
import { matchesSport } from '../../training/sports.ts';
import { displayUnit, hours, minutes } from '../../training/units.ts';
import { splitDescription } from '../../workout/description.ts';
import { stepsOf } from '../../workout/planned.ts';
import { countedSteps } from '../../workout/steps.ts';
import { type Table, table } from '../kit/replies/table.ts';
import type { Reply } from '../kit/tool.ts';

type Session = CalendarEvent & { isKey?: boolean };

/** The most weeks whose rows name their key sessions, and in a triathlon plan give the long ones. */
const MOST_NAMED = { one: 30, several: 16 };
const MOST_WITH_LONG = 36;
const MOST_DATES = 4;

function amounts(sessions: readonly Session[], { sports }: Aim, { units }: Athlete, withLong: boolean): Reply {
  const { suffix, fromMetric } = displayUnit(units, 'distance');
  const entries = sports.flatMap((sport) => {
    const own = sessions
      .filter((one) => matchesSport(one.sport, sport))
      .map(({ moving_s, distance_m }) => amountOf(moving_s, distance_m, usualSpeed(sport)));
    const [week, long, name] = [total(own), largest(own), sport.toLowerCase()];
    if (sport === 'Swim') return [['swim_km', round(week.metres / 1000, 1)]];
    const [unit, size] =
      sport === 'Run'
        ? [suffix, ({ metres }: typeof week) => round(fromMetric(metres))]
        : ['h', ({ seconds }: typeof week) => round(seconds / 3600, 1)];
    return [[`${name}_${unit}`, size(week)], ...(withLong ? [[`long_${name}_${unit}`, size(long)]] : [])];
  });
  return Object.fromEntries(entries);
}

/** The service times a distance without a pace at 6:00/km, whoever runs it. */
export function atOwnPace(sessions: readonly Session[], recent: RecentTraining): Session[] {
  return sessions.map((one) => {
    const { sport = '', distance_m } = one;
    if (!distance_m || !matchesSport(sport, 'Run') || !trainingIn(recent, sport)) return one;
    const steps = countedSteps(stepsOf(one));
    const isUnpaced = steps.length > 0 && steps.every(({ step }) => step.distance && !step.pace);
    return isUnpaced ? { ...one, moving_s: distance_m / recent.speed(sport) } : one;
  });
}

/** `sessions` are all that the weeks hold, people's own too. Without `weeks`, their purposes are not known. */
export function weekRows(
  sessions: readonly Session[],
  aim: Aim,
  athlete: Athlete,
  weeks?: readonly OutlineWeek[],
): Table {
  const byWeek = groupBy(sessions, ({ date }) => startOfWeek(date));
  const mondays = [
    ...new Set([...byWeek.keys(), ...(weeks ?? []).filter(({ isLeadIn }) => !isLeadIn).map(({ monday }) => monday)]),
  ].sort();
  const isAlone = aim.sports.length === 1;
  return table(
    mondays.map((monday) => {
      const [own = [], week] = [byWeek.get(monday), weeks?.find((each) => each.monday === monday)];
      const kind = week?.kind === 'load' || week?.kind === 'taper' ? week.phase : week?.kind;
      const key = own.filter(({ isKey, name = '' }) => isKey && !/^(Long|Easy|Endurance) \w+ \S+( \w+)?$/.test(name));
      return {
        week: monday,
        phase: week?.isLeadIn ? 'lead-in' : kind,
        time_h:
          isAlone && aim.sports[0] === 'Ride'
            ? undefined
            : round(hours(sum(own.map(({ moving_s = 0 }) => moving_s))), 1),
        ...amounts(own, aim, athlete, isAlone || mondays.length <= MOST_WITH_LONG),
        key:
          mondays.length <= MOST_NAMED[isAlone ? 'one' : 'several']
            ? key.map(({ name }) => name?.replace(/^Long \w+ .*? with /, 'long with ')).join('; ') || undefined
            : undefined,
      };
    }),
  );
}

/** The first whole week that is more the plan's than people's own. */
export function firstWeek(
  weeks: readonly OutlineWeek[],
  workouts: readonly Session[],
  theirs: readonly Session[],
): Table {
  const inWeek = (sessions: readonly Session[], monday?: IsoDate): Session[] =>
    sessions.filter(({ date }) => startOfWeek(date) === monday);
  const whole = weeks.filter(({ isLeadIn }) => !isLeadIn).map(({ monday }) => monday);
  const monday = whole.find((each) => inWeek(workouts, each).length > inWeek(theirs, each).length) ?? whole[0];
  const first = inWeek([...workouts, ...theirs], monday).sort((a, b) => a.date.localeCompare(b.date));
  return table(
    first.map(({ id, date, name, moving_s, description = '' }) => ({
      date,
      weekday: weekday(date),
      name: excerpt(name, 60),
      moving_min: minutes(moving_s),
      workout:
        id > 0
          ? 'on the calendar'
          : splitDescription(description)
              .workout.replace(/^(Warmup|Cooldown|Main set)\n| intensity=rest/gm, '')
              .slice(0, 400) || undefined,
    })),
  );
}

export function leftOutNote(sessions: readonly LeftOut[]): string {
  const kinds = groupBy(sessions, ({ date, sport, workout }) => `${weekday(date)} ${workout ? 'fixed ' : ''}${sport}`);
  const lines = [...kinds].map(([kind, own]) => {
    const dates = [...new Set(own.map(({ date }) => date))];
    const more = dates.length > MOST_DATES ? ` and ${dates.length - MOST_DATES} more` : '';
    return `${kind} on ${dates.slice(0, MOST_DATES).join(', ')}${more}`;
  });
  return `Left out of \`week\`, for a race, a hard day beside it, what the calendar holds or lack of room: ${lines.join('; ')}.`;
}
