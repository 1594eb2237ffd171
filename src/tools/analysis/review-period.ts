import * as z from 'zod';
import { believed, judged, withoutDuplicates } from '../../analysis/quality/doubts.ts';
import { consistencyOf } from '../../analysis/review/highlights.ts';
import { isSetback, type Occasion, racesAmong } from '../../analysis/review/occasions.ts';
import { withMargins } from '../../history/doubts.ts';
import { type DateRange, within } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import { excerpt } from '../../lib/text.ts';
import { isAbsence } from '../../training/records/calendar.ts';
import { matchesSport, type SportFilter } from '../../training/sports.ts';
import { rangeArguments, sportsArgument } from '../kit/arguments/vocabulary.ts';
import type { Context } from '../kit/context.ts';
import { besideTotals, totalsOf } from '../kit/replies/activity-rows.ts';
import { limited, noteDoubts } from '../kit/replies/notes.ts';
import { table, tableIfAny } from '../kit/replies/table.ts';
import { defineTool, type Reply } from '../kit/tool.ts';
import { comparedTotals, loadStretches, restrictedIn, type Stretch } from './compared-totals.ts';
import { fitnessEntry } from './review/fitness.ts';
import { recordsTable } from './review/records.ts';
import { biggestTable, occasionEntry, recoveryEntry, sportsTable } from './review/sections.ts';
import { rowsOf } from './review/side-by-side.ts';
import { type Subject, sportOfRace, subjectsOf } from './review/subjects.ts';

const MOST = { races: 6, absences: 3 };

async function racesIn({ history, today }: Context, known: DateRange, sport: SportFilter): Promise<Occasion[]> {
  const [activities, events] = await Promise.all([
    history.activities(withMargins(known, today)),
    history.events(known),
  ]);
  return racesAmong(withoutDuplicates(judged(activities)), events).filter(
    (race) => matchesSport(race.sport, sport) && (!race.activity || within(race.date, known)),
  );
}

async function calendarEntries(context: Context, races: readonly Occasion[], known: DateRange): Promise<Reply> {
  const events = await context.history.events(known);
  const longestFirst = races.toSorted((a, b) => (b.activity?.moving_s ?? 0) - (a.activity?.moving_s ?? 0));
  const shown = limited(context, longestFirst, MOST.races, 'the shorter races need a shorter range');
  const absences = limited(context, events.filter(isAbsence).reverse(), MOST.absences, 'list_events has every absence');
  return {
    races: tableIfAny(races.filter((race) => shown.includes(race)).map((race) => occasionEntry(context, race))),
    absences: tableIfAny(
      absences
        .reverse()
        .map(({ date, end_date, category, name }) => ({ from: date, to: end_date, category, name: excerpt(name, 30) })),
    ),
  };
}

const beforeEntry = (context: Context, { occasion }: Subject): Reply | undefined =>
  occasion && { kind: occasion.kind, ...occasionEntry(context, occasion) };

export const reviewPeriod = defineTool({
  name: 'review_period',
  title: 'The story of a year, a build or a lead-up',
  description:
    'Totals, biggest days, weeks and months, streaks, Eddington number, records, races and recovery dips. Use for a year in review, race builds, or what led to an illness.',
  effect: 'read',
  toolset: 'full',
  phrases: [
    'how was my year, year in review, season recap or highlights, wrapped',
    'compare my two marathon builds, training blocks or race preparations',
    'what led up to my illness or injury, before i got sick',
    'how did i train in the weeks before my best race',
    'longest streak of consecutive days, how many rest days, longest break',
    'eddington number',
    'biggest day, week or month ever',
  ],
  input: {
    ...rangeArguments('-1y, or 16 weeks before'),
    sport: sportsArgument,
    before: z
      .string()
      .max(80)
      .optional()
      .describe('Weeks leading to a race or entry by name, a date, illness or injury'),
    compare: z.string().max(80).optional().describe('Another race or date, previous or last_year'),
  },
  async handler(args, context) {
    const { athlete, history, today } = context;
    const [subject, other] = await subjectsOf(context, args);
    if (other && other.range.to > today) {
      throw new UserError(`The period to compare with runs to ${other.range.to}. Put the later of the two first.`);
    }
    const sport = args.sport ?? (await sportOfRace(context, subject.occasion));
    const { ours, theirs } = await loadStretches(context, subject.range, other?.range, (activity) =>
      matchesSport(activity.sport, sport),
    );
    const { known, chosen } = ours;
    const head = { ...subject.range, sport, before: beforeEntry(context, subject) };
    if (known.from > known.to) return { ...head, withheld: `The history begins on ${known.from}.` };
    const once = (stretch: Stretch): Stretch => ({ ...stretch, chosen: believed(stretch.chosen) });
    const sessions = once(ours).chosen;
    noteDoubts(
      context,
      [...(theirs?.chosen ?? []), ...chosen],
      'Such a copy, or that one figure, counts only in totals, compared_with and fitness.',
    );
    if (sport) context.note('rest_days are free of every sport; the other figures are of this one.');
    const restricted = restrictedIn(ours.possible, known);
    if (restricted)
      context.note('biggest goes by what is known: a day, week or month with a restricted activity may be bigger.');
    const races = await racesIn(context, known, sport);
    const theirDays = theirs && theirs.known.from <= theirs.known.to ? theirs.known : undefined;
    return {
      ...head,
      totals: {
        ...totalsOf(chosen, athlete),
        restricted,
        ...besideTotals(chosen, athlete),
      },
      sports: sportsTable(context, sessions),
      ...consistencyOf(sessions, await history.activities(known), known, today),
      fitness: await fitnessEntry(context, subject.range, known),
      compared_with: theirs && {
        before: other && beforeEntry(context, other),
        ...comparedTotals(context, ours, theirs),
        fitness: theirDays && (await fitnessEntry(context, theirs.range, theirDays)),
        recovery:
          other?.occasion && isSetback(other.occasion)
            ? await recoveryEntry(context, theirs.range, other.occasion.date)
            : undefined,
      },
      periods: table(rowsOf(context, once(ours), theirs && once(theirs), subject.occasion?.date)),
      biggest: biggestTable(context, sessions, known, subject.occasion?.date),
      records: await recordsTable(context, sessions, races, known, theirDays),
      ...(await calendarEntries(context, races, known)),
      recovery: await recoveryEntry(context, subject.range, subject.occasion?.date),
    };
  },
});
