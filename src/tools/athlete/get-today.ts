import { judgedActivities } from '../../history/doubts.ts';
import { loadFitnessInputs, RACE_HORIZON_DAYS } from '../../history/fitness.ts';
import { addDays, daysUpTo, weekday } from '../../lib/dates.ts';
import { excerpt } from '../../lib/text.ts';
import { comingRaces } from '../../planning/agenda.ts';
import { HRV, RATINGS, READINESS, RESTING_HR, SLEEP } from '../../training/metrics/wellness-metrics.ts';
import { isAbsence, isTraining, pairings } from '../../training/records/calendar.ts';
import type { WellnessDay } from '../../training/records/wellness.ts';
import { minutes } from '../../training/units.ts';
import type { Context } from '../kit/context.ts';
import { optional } from '../kit/lookups/optional.ts';
import { factsInBrief } from '../kit/lookups/personal-facts.ts';
import { recentWriting } from '../kit/lookups/remarks.ts';
import { activityRow } from '../kit/replies/activity-rows.ts';
import { eventRow, raceEntry } from '../kit/replies/event-rows.ts';
import { fitnessNow } from '../kit/replies/fitness.ts';
import { noteRestricted } from '../kit/replies/notes.ts';
import { type BaselineRow, shownValue } from '../kit/replies/recovery.ts';
import { table, tableIfAny } from '../kit/replies/table.ts';
import { phaseOn } from '../kit/replies/target-entries.ts';
import { defineTool, type Reply } from '../kit/tool.ts';
import { RECENT_DAYS, recentRecovery } from './briefing/recent.ts';

function recovery({ today, athlete, note }: Context, rows: BaselineRow[], entry: WellnessDay | undefined): Reply {
  const late = rows.filter(({ latest_date }) => latest_date !== today).map(({ metric }) => metric);
  if (rows.length === 0) note(`No HRV, resting heart rate or sleep has been recorded in the last ${RECENT_DAYS} days.`);
  if (late.length > 0) note(`Today's ${late.join(', ')} has not arrived yet: see latest_date for the reading shown.`);
  const felt = RATINGS.map((metric) => [metric.id, entry && shownValue(metric, metric.value(entry), athlete.units)]);
  const ratings = felt.some(([, value]) => value) ? Object.fromEntries(felt) : undefined;
  return { recovery: tableIfAny(rows), ratings, comments: excerpt(entry?.comments, 300) };
}

export const getToday = defineTool({
  name: 'get_today',
  title: "Today's plan, recovery and form",
  description:
    'Today\'s date, plan, completed training, recovery against baseline, form, illness or holiday, and next race. Use first for "should I train today?" or anything about today.',
  effect: 'read',
  toolset: 'compact',
  startsWithRows: true,
  phrases: [
    "am i ready or recovered enough for today's session",
    'should i train, rest, go easy or skip',
    'morning briefing, daily check-in',
    'what is on today, what do i have tonight',
    'legs are heavy, woke up tired, good to go',
    'how am i looking this morning',
    'what day is it',
    'still ok to go hard this afternoon after a bad night, green light',
    'what am i meant or supposed to be doing',
  ],
  input: {},
  async handler(_, context) {
    const { today, athlete, history } = context;
    // Each of the three takes a permission of its own.
    const permitted = <Part>(what: string, part: Promise<Part>): Promise<Part | undefined> =>
      optional(context, `${what} are left out.`, part, 'forbidden');
    const [baselines, calendar, done] = await Promise.all([
      permitted('Recovery and fitness', recentRecovery(context, [HRV, RESTING_HR, SLEEP, READINESS])),
      permitted(
        'The plan, absences, races and fitness',
        history.events({ from: today, to: addDays(today, RACE_HORIZON_DAYS) }),
      ),
      permitted('Completed training and fitness', judgedActivities(context, daysUpTo(today, 1))),
    ]);
    const [events, lately] = [calendar ?? [], daysUpTo(today, RECENT_DAYS)];
    if (!baselines && !calendar && !done) context.markFailed();
    const whole = baselines && calendar && done && (await loadFitnessInputs(context));
    const inputs = whole ?? {
      ...{ athlete, today, events, model: [] },
      wellness: baselines ? await history.wellness(lately) : [],
      activities: done ? await history.activities(lately) : [],
    };
    noteRestricted(context, done ?? []);
    const paired = pairings(events, inputs.activities);
    const running = events.filter(({ date }) => date <= today);
    const planned = running.filter((event) => isTraining(event) || event.category === 'NOTE');
    const usual = athlete.availability.find(({ day }) => day === weekday(today));
    const entry = inputs.wellness.find(({ date }) => date === today);
    const [next, second] = comingRaces(events, today, 2);
    const isMainLater = second?.category === 'RACE_A' && next?.category !== 'RACE_A';
    return {
      weekday: weekday(today),
      time_zone: context.timeZone,
      planned:
        calendar &&
        table(
          planned.map((event) => ({
            ...eventRow(event, athlete),
            date: undefined,
            weekday: undefined,
            done: isTraining(event) ? paired.has(event.id) : undefined,
            description: excerpt(event.description, 400),
          })),
        ),
      done: done && table(done.map((activity) => ({ ...activityRow(activity, athlete), date: undefined }))),
      ongoing: tableIfAny(
        running.filter(isAbsence).map((event) => ({ ...eventRow(event, athlete), end_date: event.end_date })),
      ),
      usual_availability: usual?.availability === 'normal' ? undefined : usual?.availability,
      usual_max_training_min: minutes(usual?.max_training_s),
      constraints: await factsInBrief(context, 20, ['Health and constraints', 'Availability']),
      ...(baselines && recovery(context, baselines, entry)),
      remarks: await recentWriting(context, { ...inputs, events }, context.today),
      fitness: whole && fitnessNow(whole),
      phase: phaseOn(events, today),
      next_race: next && raceEntry(next, today),
      next_a_race: isMainLater ? raceEntry(second, today) : undefined,
    };
  },
});
