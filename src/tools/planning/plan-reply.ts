// A built plan in a few hundred tokens: a row a week, and its first week in full.

import { type IsoDate, startOfWeek, weekday } from '../../lib/dates.ts';
import { groupBy } from '../../lib/lists.ts';
import { round, sum } from '../../lib/numbers.ts';
import { excerpt } from '../../lib/text.ts';
import { largest, total } from '../../planning/amount.ts';
import type { Aim } from '../../planning/build/aim.ts';
import type { LeftOut } from '../../planning/build/left-out.ts';
import type { OutlineWeek } from '../../planning/build/outline.ts';
import type { RecentTraining } from '../../planning/recent-training.ts';
import { amountIn, secondsAtOwnPace } from '../../planning/workout-amount.ts';
import type { CalendarEvent } from '../../training/records/calendar.ts';
import { dated } from '../../training/shown.ts';
import { matchesSport } from '../../training/sports.ts';
import { displayUnit, hours, minutes } from '../../training/units.ts';
import { splitDescription } from '../../workout/description.ts';
import { type Table, table } from '../kit/replies/table.ts';
import type { Reply } from '../kit/tool.ts';

type Session = CalendarEvent & { isKey?: boolean };

/** The most weeks whose rows name their key sessions, and in a triathlon plan give the long ones. */
const MOST_NAMED = { one: 30, several: 16 };
const MOST_WITH_LONG = 36;
const MOST_DATES = 4;

function amounts(sessions: readonly Session[], { sports }: Aim, recent: RecentTraining, withLong: boolean): Reply {
  const { suffix, fromMetric } = displayUnit(recent.athlete.units, 'distance');
  const entries = sports.flatMap((sport) => {
    const own = sessions.filter((one) => matchesSport(one.sport, sport)).map((one) => amountIn(one, recent));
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

/** `sessions` are all that the weeks hold, people's own too. Without `weeks`, their purposes are not known. */
export function weekRows(
  sessions: readonly Session[],
  aim: Aim,
  recent: RecentTraining,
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
          isAlone && aim.sports[0] === 'Ride' ? undefined : hours(sum(own.map((one) => secondsAtOwnPace(one, recent)))),
        ...amounts(own, aim, recent, isAlone || mondays.length <= MOST_WITH_LONG),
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
  recent: RecentTraining,
): Table {
  const inWeek = (sessions: readonly Session[], monday?: IsoDate): Session[] =>
    sessions.filter(({ date }) => startOfWeek(date) === monday);
  const whole = weeks.filter(({ isLeadIn }) => !isLeadIn).map(({ monday }) => monday);
  const monday = whole.find((each) => inWeek(workouts, each).length > inWeek(theirs, each).length) ?? whole[0];
  const first = inWeek([...workouts, ...theirs], monday).sort((a, b) => a.date.localeCompare(b.date));
  return table(
    first.map((one) => ({
      ...dated(one.date),
      name: excerpt(one.name, 60),
      moving_min: minutes(secondsAtOwnPace(one, recent) || undefined),
      workout:
        one.id > 0
          ? 'on the calendar'
          : splitDescription(one.description ?? '')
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
