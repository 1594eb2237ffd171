import * as z from 'zod';
import { HISTORY_WEEKS, type RaceEvidence, VOLUME_WEEKS } from '../../analysis/prediction/evidence.ts';
import { USUAL_WEEKLY_M } from '../../analysis/prediction/model.ts';
import { evenSplits, isFullEffort, outlookFor, predictionOf, resultsFor } from '../../analysis/prediction/predict.ts';
import { parseRaceDistance, parseRaceTime, parseResult, vdotOf, volumeFor } from '../../analysis/prediction/race.ts';
import { RACE_HORIZON_DAYS } from '../../history/fitness.ts';
import { resolveDate } from '../../lib/date-words.ts';
import { addDays, daysBetween, earlier, type IsoDate } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import { percentChange, round } from '../../lib/numbers.ts';
import { counted, excerpt, folded, quoted } from '../../lib/text.ts';
import { raceMetres } from '../../planning/race-days.ts';
import { checkLength, chooseRace } from '../../planning/races.ts';
import { formatPace } from '../../training/pace.ts';
import { type Athlete, paceUnitFor } from '../../training/records/athlete.ts';
import { type CalendarEvent, isRace } from '../../training/records/calendar.ts';
import { matchesSport } from '../../training/sports.ts';
import { clockTime, displayUnit, measured } from '../../training/units.ts';
import { dateArgument, distanceText } from '../kit/arguments/vocabulary.ts';
import type { Context } from '../kit/context.ts';
import { loadRaceEvidence } from '../kit/lookups/race-evidence.ts';
import { table } from '../kit/replies/table.ts';
import { defineTool, type Reply } from '../kit/tool.ts';

function trainingEntries(
  { volume, runs, known_weeks, history_weekly_m }: RaceEvidence,
  metres: number,
  { units }: Athlete,
): Reply {
  const needed = volumeFor(metres);
  const lengths = {
    weekly: volume.weekly_m,
    longest: volume.longest_m,
    [`weekly_over_${HISTORY_WEEKS}_weeks`]: history_weekly_m,
    weekly_assumed: volume.weekly_m === undefined ? USUAL_WEEKLY_M : needed.weekly_m,
    longest_assumed: volume.weekly_m === undefined ? undefined : needed.longest_m,
  };
  const shown = Object.entries(lengths).map(([name, value]) => measured(name, value, 'distance', units));
  return Object.assign({ weeks: round(Math.min(VOLUME_WEEKS, known_weeks), 1), runs }, ...shown);
}

/** The running race on the calendar that a reference means. `next` passes over other sports. */
async function runningRace({ history, note }: Context, reference: string, today: IsoDate): Promise<CalendarEvent> {
  const events = await history.events({ from: today, to: addDays(today, RACE_HORIZON_DAYS) }, 0);
  const runs = events.filter((event) => isRace(event) && (!event.sport || matchesSport(event.sport, 'Run')));
  const other = events.find(
    (event) => isRace(event) && !runs.includes(event) && folded(event.name ?? '').includes(folded(reference)),
  );
  if (other && !runs.some(({ name = '' }) => folded(name).includes(folded(reference))))
    throw new UserError(
      `${quoted(other.name ?? '')} is no run, and this predicts runs. plan_race times rides and triathlons.`,
    );
  const { race, passedOver } = runs.length > 0 ? chooseRace(reference, runs, today) : {};
  if (passedOver) note(passedOver);
  if (!race) throw new UserError(`No running race ahead on the calendar matches ${quoted(reference)}. Give distance.`);
  return race;
}

export const predictRace = defineTool({
  name: 'predict_race',
  title: 'Predict a running race',
  description:
    "A run's likely finish time and 80% range from a result and weekly distance, with pace and splits. Use for race goals; for past bests, get_curves.",
  effect: 'read',
  toolset: 'full',
  phrases: [
    'can i break 3:15 in the marathon, is my goal time realistic',
    'what pace should i go out at',
    'what could i run for 5k, 10k or a half right now, what shape am i in',
    'expected finish time, race time prediction',
    'vdot, equivalent times, boston qualifier',
    'pacing plan and target splits',
    'my odds or chances of a qualifying time',
  ],
  input: {
    distance: distanceText.optional().describe('Race length: 5k, 10mi, half, marathon'),
    race: z.string().trim().max(200).optional().describe('Or a calendar race: date, name or next'),
    goal: z.string().max(20).optional().describe('Finish time to judge, h:mm:ss'),
    result: z.string().max(60).optional().describe('A race to start from, "10k 41:30"; default recent bests'),
    as_of: dateArgument('Predict as on this past day'),
  },
  async handler(args, context) {
    const { athlete, today, note } = context;
    const asOf = args.as_of ? resolveDate(args.as_of, today) : today;
    if (asOf > today) note('Training still to come is not known, so this is as of today.');
    const date = earlier(asOf, today);
    const race = args.race ? await runningRace(context, args.race, date) : undefined;
    const distance = args.distance ?? (race && raceMetres(race) && `${raceMetres(race)}m`);
    if (!distance)
      throw new UserError(race ? `The race on ${race.date} has no distance. Give distance.` : 'Give distance or race.');
    const metres = parseRaceDistance(distance, athlete.units);
    if (race) checkLength(race, metres);
    const goal = args.goal ? parseRaceTime(args.goal, metres) : undefined;
    const result = args.result ? parseResult(args.result, athlete.units) : undefined;
    const evidence = await loadRaceEvidence(context, { date, result });
    const prediction = predictionOf(evidence, metres);
    const unit = paceUnitFor(athlete, 'Run') ?? athlete.units.distance;
    const paced = (seconds: number): Reply => ({ time: clockTime(seconds), pace: formatPace(metres / seconds, unit) });
    const basics = {
      race: race && { date: race.date, name: excerpt(race.name, 60) },
      as_of: args.as_of && date,
      ...measured('distance', metres, 'distance', athlete.units, 2),
      samples: resultsFor(evidence.results, metres).length,
      training: trainingEntries(evidence, metres, athlete),
    };
    if (!prediction) {
      const lack = args.result
        ? 'That result is not'
        : `The last ${HISTORY_WEEKS} weeks have no road race or run above recovery effort`;
      const unread = !args.result && evidence.unmeasured > 0;
      return {
        ...basics,
        goal: goal && paced(goal),
        withheld: unread
          ? `No distance is recorded for ${counted(evidence.unmeasured, 'run')} of the last ${HISTORY_WEEKS} weeks, and no other gives a result to start from. Give one as result.`
          : `${lack} of at least a tenth of this distance. Give one as result.`,
      };
    }

    const { anchor, likely, fastest, slowest, models, factor } = prediction;
    // Starting faster than the likely time costs more than it can win.
    const plan = Math.max(goal ?? likely, likely);
    const length = displayUnit(athlete.units, 'distance');
    const splits = evenSplits({ metres, seconds: plan }, length);
    note(
      isFullEffort(anchor)
        ? 'An estimate for a flat road in mild weather. 8 in 10 surveyed runners finished within such a range.'
        : `An estimate for a flat road, from a ${anchor.kind}, which may not have been all-out: a race may beat the range. Give one as result.`,
    );
    const apart = round(percentChange(models.riegel, likely), 1);
    if (apart)
      note(
        `likely is ${Math.abs(apart)}% ${apart > 0 ? 'slower' : 'faster'} than riegel. models are published formulas, for comparison only. likely is fitted to real results, where pace falls off more with distance, most of all past the half marathon and on a low weekly distance.`,
      );
    if (evidence.volume.weekly_m) note('Recent weekly distance is that of the median week.');
    if (evidence.volume.weekly_m === undefined)
      note(`Weekly distance is not on record for these ${VOLUME_WEEKS} weeks, so a usual runner's is assumed.`);
    return {
      likely: paced(likely),
      range: [clockTime(fastest), clockTime(slowest)],
      goal: goal && { ...paced(goal), outlook: outlookFor(goal, prediction) },
      models: Object.fromEntries(Object.entries(models).map(([name, time]) => [name, time && clockTime(time)])),
      slower_for_volume_pct: evidence.volume.weekly_m === undefined ? undefined : round(100 * (factor - 1), 1),
      based_on: {
        kind: anchor.kind,
        ...measured('distance', anchor.metres, 'distance', athlete.units, 2),
        time: clockTime(anchor.clocked_s ?? anchor.seconds),
        time_as_fresh: anchor.clocked_s && clockTime(anchor.seconds),
        vdot: round(vdotOf(anchor), 1),
        date: anchor.date,
        age_days: anchor.date && daysBetween(anchor.date, date),
        activity: anchor.activity,
      },
      ...basics,
      go_out_at: paced(plan),
      splits: table(
        splits.map(({ mark, seconds }) => ({
          [length.suffix]: round(mark, 2),
          time: clockTime(seconds),
          goal_time: goal && clockTime((seconds * goal) / plan),
        })),
      ),
    };
  },
});
