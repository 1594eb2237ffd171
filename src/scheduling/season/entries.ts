// A planned season as calendar entries.
import type { EventFields } from '../../intervals/events/write.ts';
import { addDays, type IsoDate, weekdayIndex } from '../../lib/dates.ts';
import { type Part, partOf } from '../../planning/season/measure.ts';
import type { Season } from '../../planning/season/plan.ts';
import type { SportPart } from '../../planning/sport-mix.ts';

export type Dated = EventFields & { date: IsoDate };
type PhaseEntry = Dated & { end_date: IsoDate };

const NAMES = { recovery: 'Recovery', 'tune-up': 'Tune-up race', away: 'Away', taper: 'Taper', race: 'Race' };
const SATURDAY = 5;

export function phasesOf({ weeks, goal }: Season, sport: string | undefined): PhaseEntry[] {
  const name = goal.race?.name ?? `Race on ${goal.date}`;
  const phases: PhaseEntry[] = [];
  for (const { monday, phase } of weeks) {
    const [running, end_date] = [phases.at(-1), addDays(monday, 6)];
    if (running?.tags?.[0] === phase) running.end_date = end_date;
    else phases.push({ category: 'PLAN', sport, name, tags: [phase], date: monday, end_date });
  }
  return phases;
}

/** The service keeps targets per sport, so one for all sports is shared out. The parts add up to it exactly. */
function bySport(part: Part, mix: readonly SportPart[]): Pick<Part, 'sport' | 'target'>[] {
  if (part.sport) return [part];
  const { load_target = 0, time_target_s = 0 } = part.target;
  const [loads, times] = [mix.map(({ load }) => load), mix.map(({ time }) => time)];
  return mix.map(({ sport }, index) => ({
    sport,
    target: {
      load_target: partOf(load_target, loads, index) || undefined,
      time_target_s: 60 * partOf(time_target_s / 60, times, index) || undefined,
    },
  }));
}

export function targetsOf({ weeks, measure }: Season, mix: readonly SportPart[]): Dated[] {
  return weeks.flatMap(({ monday, kind, phase, longRun, parts }) =>
    parts
      .filter(({ amount }) => amount > 0)
      .flatMap((part) => bySport(part, mix))
      .filter(({ target }) => target[measure.field])
      .map(({ sport, target }) => ({
        category: 'TARGET',
        date: monday,
        for_week: true,
        sport,
        name: `${kind === 'load' ? phase : NAMES[kind]} week`,
        description: longRun ? `Long run ${longRun} ${measure.unit}` : undefined,
        ...target,
      })),
  );
}

/** A B race in each tune-up week that has none: on Sunday, or on Saturday as the goal is. */
export function tuneUpsOf({ weeks, goal }: Season, name: string, distance_m: number): Dated[] {
  const offset = weekdayIndex(goal.date) === SATURDAY ? SATURDAY : SATURDAY + 1;
  return weeks
    .filter(({ race, event }) => race === 'tune-up' && !event)
    .map(({ monday, parts }) => ({
      category: 'RACE_B',
      date: addDays(monday, offset),
      sport: goal.race?.sport ?? parts[0]?.sport ?? 'Run',
      name: `Tune-up ${name}`,
      distance_m,
    }));
}
