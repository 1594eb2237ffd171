import type { PlannedEdit } from '../../changes/change.ts';
import { liveEvents } from '../../changes/resources/live-events.ts';
import { addDays, type DateRange, startOfWeek, within } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import { counted } from '../../lib/text.ts';
import { habitRange } from '../../planning/habits.ts';
import type { Season } from '../../planning/season/plan.ts';
import { mixText, type SportPart, sportMix } from '../../planning/sport-mix.ts';
import { TARGET_FIELDS } from '../../planning/targets.ts';
import { type CalendarEvent, overlaps } from '../../training/records/calendar.ts';
import { matchesSport, sportFamily } from '../../training/sports.ts';
import { eventEdit, eventRemoval } from '../event-edits.ts';
import { journalKey, planPrefix } from '../match-events.ts';
import type { SchedulingScope } from '../scope.ts';
import { type Dated, phasesOf, targetsOf } from './entries.ts';

const PLAN = 'plan_season';
const YEAR_DAYS = 366;

const keyOf = ({ category, date, sport }: Dated): string =>
  journalKey(PLAN, `${category} ${date} ${sport ?? ''}`.trim());

/** The phases and targets around a range: those that this tool wrote, and everyone else's. */
async function existing(scope: SchedulingScope, range: DateRange): Promise<Record<'ours' | 'theirs', CalendarEvent[]>> {
  const around = await liveEvents(scope, { dates: [addDays(range.from, -YEAR_DAYS), addDays(range.to, YEAR_DAYS)] });
  const events = around.filter(({ category }) => category === 'PLAN' || category === 'TARGET');
  const journal = await scope.journal();
  const edits = await journal.editsBy(
    { resource: 'event', athlete: scope.athlete.id },
    'item_id',
    events.map(({ id }) => String(id)),
  );
  const written = new Set(edits.filter(({ key }) => key?.startsWith(planPrefix(PLAN))).map(({ id }) => Number(id)));
  const current = events.filter(({ end_date }) => end_date >= range.from).sort((a, b) => a.date.localeCompare(b.date));
  return { ours: current.filter(({ id }) => written.has(id)), theirs: current.filter(({ id }) => !written.has(id)) };
}

/** Without the amounts that someone else's target already sets for that week and sport, which would count twice. */
function besides(target: Dated, theirs: readonly CalendarEvent[]): Dated {
  const rivals = theirs.filter(
    ({ category, date, sport }) =>
      category === 'TARGET' &&
      startOfWeek(date) === target.date &&
      (matchesSport(sport, target.sport) || matchesSport(target.sport, sport)),
  );
  const taken = TARGET_FIELDS.filter((field) => rivals.some((rival) => rival[field]));
  return { ...target, ...Object.fromEntries(taken.map((field) => [field, undefined])) };
}

/** An earlier season's amounts and long run must not outlive it. */
function targetEdit(scope: SchedulingScope, event: CalendarEvent | undefined, target: Dated): PlannedEdit {
  const edit = eventEdit(scope, event, target, keyOf(target));
  for (const field of [...TARGET_FIELDS, 'description'] as const) if (!target[field]) delete edit.after?.[field];
  return { ...edit, shown: undefined };
}

/** The sports among which a season for all sports is shared out: those of the recent weeks, or else the race's. */
async function mixFor({ history, today, note }: SchedulingScope, { goal }: Season): Promise<SportPart[]> {
  const recent = sportMix(await history.activities(habitRange(today)));
  const mix =
    recent.length === 0 && goal.race?.sport ? [{ sport: sportFamily(goal.race.sport), load: 1, time: 1 }] : recent;
  if (mix.length === 0)
    throw new UserError(
      'Intervals.icu keeps targets per sport, and no recent training or race names one. Give `sports`.',
    );
  note(`Targets are saved per sport, and add up to each week's amount: ${mixText(mix)}. \`sports\` sets other shares.`);
  return mix;
}

/** Saves a season over the one planned before, in place. Entries that anyone else made stay as they are. */
export async function seasonEdits(scope: SchedulingScope, season: Season, description: string): Promise<PlannedEdit[]> {
  const named = season.weeks[0]?.parts[0]?.sport;
  const mix = named ? [] : await mixFor(scope, season);
  const wanted = {
    phases: phasesOf(season, named ?? mix[0]?.sport),
    targets: targetsOf(season, mix),
    field: season.measure.field,
  };
  const { date: goal } = season.goal;
  const range = { from: wanted.phases[0]?.date ?? goal, to: wanted.phases.at(-1)?.end_date ?? goal };
  const { ours, theirs } = await existing(scope, range);
  const left = new Set(ours.filter(({ date }) => date <= range.to));
  const take = (test: (event: CalendarEvent) => boolean): CalendarEvent | undefined => {
    const event = [...left].find(test);
    if (event) left.delete(event);
    return event;
  };
  const targets = wanted.targets.map((target) => besides(target, theirs)).filter((target) => target[wanted.field]);
  const phases = wanted.phases.filter(
    ({ date, end_date }) =>
      !theirs.some((event) => event.category === 'PLAN' && overlaps(event, { from: addDays(date, 1), to: end_date })),
  );
  const skipped = wanted.targets.length - targets.length + wanted.phases.length - phases.length;
  if (skipped > 0) {
    scope.note(
      `The athlete's own phases and targets stay, so ${counted(skipped, 'entry', 'entries')} of this season would not be saved. To replace theirs, delete them with plan_events and plan again.`,
    );
  }
  const beyond = ours.length - left.size;
  if (beyond > 0) scope.note(`After the race, ${counted(beyond, 'entry', 'entries')} of an earlier season stay.`);

  const phaseEdits = phases.map((phase) => {
    const event = take(
      ({ category, tags, date }) =>
        category === 'PLAN' && tags?.[0] === phase.tags?.[0] && (date >= range.from || phase.date === range.from),
    );
    // A phase that is under way keeps its start.
    const date = event && event.date < range.from ? event.date : phase.date;
    return {
      ...eventEdit(scope, event, { ...phase, date, description }, keyOf(phase)),
      shown: { phase: phase.tags?.[0] },
    };
  });
  const targetEdits = targets.map((target) => {
    const event = take(
      ({ category, date, sport }) => category === 'TARGET' && date === target.date && sport === target.sport,
    );
    return targetEdit(scope, event, target);
  });
  const begun = [...left].filter(({ date }) => !within(date, range));
  return [
    ...phaseEdits,
    ...targetEdits,
    ...begun.map((event) => eventEdit(scope, event, { end_date: addDays(range.from, -1) })),
    ...[...left].filter(({ date }) => within(date, range)).map((event) => eventRemoval(scope, event)),
  ].map((edit) => ({ ...edit, implied: true }));
}
