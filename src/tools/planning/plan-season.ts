import * as z from 'zod';
import { UserError } from '../../lib/errors.ts';
import { present } from '../../lib/lists.ts';
import { round, sum } from '../../lib/numbers.ts';
import { givenFields } from '../../lib/objects.ts';
import { excerpt } from '../../lib/text.ts';
import { HABIT_WEEKS, habitsOf } from '../../planning/habits.ts';
import { LONGEST_TAPER_WEEKS } from '../../planning/season/layout.ts';
import { parseShares, UNITS } from '../../planning/season/measure.ts';
import { type Season, seasonFor } from '../../planning/season/plan.ts';
import { LONGEST_SEASON_WEEKS } from '../../planning/season/weeks.ts';
import { eventEdit, eventSummary } from '../../scheduling/event-edits.ts';
import { loadGoal } from '../../scheduling/outlook.ts';
import { choicesText, savedChoices } from '../../scheduling/season/choices.ts';
import { seasonEdits } from '../../scheduling/season/edits.ts';
import { tuneUpsOf } from '../../scheduling/season/entries.ts';
import { parseDistance } from '../../training/distance.ts';
import { dated } from '../../training/shown.ts';
import { hours } from '../../training/units.ts';
import { distanceNumber, distanceText } from '../kit/arguments/vocabulary.ts';
import { defineSquadTool } from '../kit/changes/squad.ts';
import { noteRestricted } from '../kit/replies/notes.ts';
import { table } from '../kit/replies/table.ts';
import type { Reply } from '../kit/tool.ts';
import { daysOffArgument, daysOffTest, raceArgument } from './arguments.ts';

const KEYS = { load: 'load', hours: 'time_h', km: 'distance_km', mi: 'distance_mi' };

const weekly = z.number().min(0.5).max(5000).optional();
const weekNumber = z.number().int().min(1).max(LONGEST_SEASON_WEEKS);

const input = {
  race: raceArgument('default last A race'),
  weeks: weekNumber.optional().describe('Weeks to plan; default all left'),
  unit: z.enum(UNITS).optional().describe('Of start and peak; default as before, or load'),
  sports: z.string().max(200).optional().describe('One, or shares in %: Ride 60, Run 40'),
  start: weekly.describe('Weekly amount now; default the last 4 weeks'),
  peak: weekly.describe("Biggest week; default 130% of start, or the race's need"),
  long_run: distanceNumber.optional().describe('Longest run, in unit or as 20mi'),
  ramp_pct: z.number().min(0).max(30).default(10).describe('Cap in % on weekly growth; default 10'),
  max_hours: z.number().min(0.5).max(60).optional().describe('Most hours a week'),
  recovery_every: z.number().int().min(2).max(12).default(4).describe('Every nth week is light; default 4'),
  taper_weeks: z
    .number()
    .int()
    .min(1)
    .max(LONGEST_TAPER_WEEKS)
    .optional()
    .describe('With race week; default 2, marathon 3'),
  taper_pct: z.number().min(10).max(100).optional().describe('Race week as % of peak; default 35-50'),
  tune_up_weeks: z.array(weekNumber).max(20).default([]).describe('Week numbers to race in, besides B races'),
  tune_up: distanceText.optional().describe('Race to add in them: half, 10k'),
  days_off: daysOffArgument,
};

function seasonReply({ goal, weeks, measure: { unit }, start, peak }: Season): Reply {
  const key = KEYS[unit];
  const rows = weeks.map(({ monday, phase, kind, amount, parts, longRun, available, event }, index) => {
    const estimates = present(parts.map(({ target }) => (unit === 'load' ? target.time_target_s : target.load_target)));
    const estimate = estimates.length > 0 ? sum(estimates) : undefined;
    return {
      number: index + 1,
      week: monday,
      phase,
      kind,
      [key]: amount,
      ...(parts.length > 1 && Object.fromEntries(parts.map((part) => [`${part.sport}_${key}`, part.amount]))),
      [`long_run_${unit}`]: longRun,
      ...(unit === 'load' ? { time_h: hours(estimate) } : { load: estimate }),
      available_pct: available < 1 && kind !== 'race' ? round(100 * available) : undefined,
      race: excerpt(event?.name, 40),
    };
  });
  const race = { ...dated(goal.date), name: excerpt(goal.race?.name, 60) };
  return { race, [`start_${key}`]: start, [`peak_${key}`]: peak, weeks: table(rows) };
}

export const planSeasonTool = defineSquadTool({
  name: 'plan_season',
  title: 'Plan a season up to a race',
  description:
    'Previews phases and weekly targets to a race, around absences. Use to periodize or replan; plan_events adds workouts.',
  toolset: 'full',
  phrases: [
    'build 18 weeks to my marathon, peaking at 55 miles',
    'create or propose an annual training plan, atp',
    'map out, lay out or periodize my season from now to the race: base, build, peak, taper',
    'weekly mileage or hours progression with long runs',
    'set weekly load targets with recovery weeks',
    "long-term macrocycle for next year's goal event",
  ],
  input,
  async handler(given, context) {
    const { athlete, note, today } = context;
    const { tune_up, ramp_pct: rampPct } = given;
    if (tune_up && given.tune_up_weeks.length === 0)
      throw new UserError('tune_up needs tune_up_weeks: the number of its week, counted from 1.');
    const { inputs, ...goal } = await loadGoal(context, given.race);
    const saved = savedChoices(inputs.events, goal, today);
    // Amounts in another unit mean nothing in this one.
    const kept = given.unit && given.unit !== saved.unit ? { max_hours: saved.max_hours } : saved;
    const args = { ...given, ...givenFields(kept), ...givenFields(given) };
    const { unit = 'load' } = args;
    const unsaid = Object.keys(givenFields(kept)).filter((name) => !(name in givenFields(given)));
    if (unsaid.length > 0) note(`Kept from the season as it was planned: ${unsaid.join(', ')}.`);
    if (!args.start) noteRestricted(context, habitsOf(inputs).activities);
    const units = { ...athlete.units, distance: unit === 'km' || unit === 'mi' ? unit : athlete.units.distance };
    const season = seasonFor(inputs, goal, {
      ...args,
      unit,
      rampPct,
      shares: args.sports ? parseShares(args.sports) : undefined,
      longRun_m: args.long_run ? parseDistance(args.long_run, units) : undefined,
      maxHours: args.max_hours,
      recoveryEvery: args.recovery_every,
      taperWeeks: args.taper_weeks,
      raceWeekShare: args.taper_pct && args.taper_pct / 100,
      tuneUps: args.tune_up_weeks,
      isOff: daysOffTest(args.days_off, today, goal.date),
    });

    const cause = season.peakHeldBy === 'hours' ? 'the hours available' : `the weeks left at ${rampPct}% a week`;
    if (season.peakHeldBy) note(`The peak is ${season.peak}, not ${args.peak}: ${cause} allow no more.`);
    if (season.longRunHeldAt !== undefined)
      note(
        `The long run reaches ${season.longRunHeldAt}: it grows by at most 2 mi (3 km), and is at most half its week.`,
      );
    if (!goal.race) note('The goal race is not on the calendar: plan_events adds it.');
    if (!tune_up && season.weeks.some(({ race, event }) => race === 'tune-up' && !event))
      note('A tune-up week has no race on the calendar: give its distance as tune_up.');
    note(
      `A goal race is on top of its week's amount; a tune-up is part of it. ${unit === 'load' ? 'Time' : 'Load'} is estimated from the last ${HABIT_WEEKS} weeks.`,
    );
    const races = tune_up ? tuneUpsOf(season, tune_up, parseDistance(tune_up, athlete.units)) : [];
    const edits = [
      ...(await seasonEdits(context, season, choicesText({ ...args, unit }))),
      ...races.map((race) => eventEdit(context, undefined, race)),
    ];
    const details = seasonReply(season);
    const brief = { ...details, race: goal.date, weeks: season.weeks.length };
    return { summary: `season ${eventSummary(edits)}`, edits, details, brief };
  },
});
