import * as z from 'zod';
import { plannedTotals } from '../../analysis/adherence.ts';
import { RACE_HORIZON_DAYS } from '../../history/fitness.ts';
import { isAllTime, resolveRange } from '../../lib/date-words.ts';
import { UserError } from '../../lib/errors.ts';
import { round } from '../../lib/numbers.ts';
import { quoted } from '../../lib/text.ts';
import { CATEGORIES, isRace, isTraining, pairings } from '../../training/records/calendar.ts';
import { matchesSport } from '../../training/sports.ts';
import { hours } from '../../training/units.ts';
import { limitArgument, rangeArguments, sportsArgument } from '../kit/arguments/vocabulary.ts';
import { eventRow } from '../kit/replies/event-rows.ts';
import { limited } from '../kit/replies/notes.ts';
import { table } from '../kit/replies/table.ts';
import { defineTool } from '../kit/tool.ts';

/** How far ahead `from: all` looks, unless `to` says otherwise. */
const ALL_AHEAD_DAYS = 2 * 366;

function categoriesNamed(name: string): readonly string[] {
  const wanted = name
    .trim()
    .toUpperCase()
    .replace(/[\s-]/g, '_')
    .replace(/^(RACE|NOTE|WORKOUT|HOLIDAY|TARGET)S$/, '$1')
    .replace(/^(ILL|ILLNESS|SICKNESS)$/, 'SICK')
    .replace(/^INJUR(Y|IES)$/, 'INJURED');
  const found = CATEGORIES.filter(
    (category) => category === wanted || (wanted === 'RACE' && category.startsWith('RACE')),
  );
  if (found.length > 0) return found;
  throw new UserError(`${quoted(name)} is not a category. Use RACE or one of: ${CATEGORIES.join(', ')}.`);
}

export const listEvents = defineTool({
  name: 'list_events',
  title: 'List the calendar',
  description:
    'Calendar entries with ids: workouts, races, notes, illness, holidays. Use for what is planned; get_event has the steps.',
  effect: 'read',
  toolset: 'compact',
  startsWithRows: true,
  phrases: [
    'upcoming workouts, what is coming up',
    'what is planned or scheduled this week, tomorrow or this weekend',
    'what do i have on saturday',
    'when is my next race, which races are on the calendar',
    'show my schedule',
    'is anything on those dates, does it clash',
    'did i already add my holiday',
    'what is prescribed for the rest of the month',
  ],
  input: {
    ...rangeArguments('today, for 14 days; races 350'),
    category: z.string().optional().describe('E.g. RACE or SICK,HOLIDAY'),
    sport: sportsArgument,
    limit: limitArgument(60, 500),
  },
  async handler(args, context) {
    const { athlete, history, today } = context;
    const categories = args.category?.split(',').flatMap(categoriesNamed);
    const usualDays = categories?.every((category) => isRace({ category })) && !args.to ? RACE_HORIZON_DAYS : 14;
    const range = resolveRange(args, today, isAllTime(args.from) ? ALL_AHEAD_DAYS : usualDays, 'future');
    const events = (await history.events(range)).filter(
      // An entry of a category asked for that names no sport, such as a holiday, is of every sport.
      ({ category, sport }) =>
        (categories?.includes(category) ?? true) && (matchesSport(sport, args.sport) || (categories && !sport)),
    );
    const training = events.filter(isTraining);
    const paired = pairings(events, training.some(({ date }) => date <= today) ? await history.activities(range) : []);
    const unpaired = training.filter(({ id, date }) => date < today && !paired.has(id));
    if (unpaired.length > 0)
      context.note(
        `No activity is paired with ${unpaired.length} of the past workouts. review_plan says which were missed.`,
      );
    const unsent = training.filter(({ date, push_errors }) => date >= today && push_errors).map(({ id }) => id);
    if (unsent.length > 0)
      context.note(`Not sent to a device: ${unsent.slice(0, 5).join(', ')}. check_device_sync says why.`);
    const { moving_s, load } = plannedTotals(training);
    const shown = limited(context, events, args.limit, 'raise limit or narrow the range; totals cover them all');
    return {
      ...range,
      planned: { count: training.length, time_h: hours(moving_s), load: round(load) },
      events: table(shown.map((event) => ({ ...eventRow(event, athlete), paired_activity: paired.get(event.id) }))),
    };
  },
});
