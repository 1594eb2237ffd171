import { type Listed, type Row, rowsOf, tableOf, withBars } from './tables.ts';

/** Calls a tool through the MCP client, and gives its parsed reply. */
export type Ask = <Reply>(tool: string, args?: Record<string, unknown>) => Promise<Reply>;

interface Step {
  question: string;
  /** The lines to show, made only of what tools replied. */
  answer(ask: Ask): Promise<string[]>;
}

const inWords = ({ count, time_h, distance_km, load }: Row): string =>
  `${count} activities, ${time_h} hours, ${distance_km} km, load ${load}.`;

/** The tour, in order. */
export const STEPS: Step[] = [
  {
    question: "What's my FTP?",
    async answer(ask) {
      const { thresholds, weight_kg } = await ask<{ thresholds: Listed; weight_kg: number }>('get_athlete_profile');
      const [ride, run, swim] = ['Ride', 'Run', 'Swim'].map((name) =>
        rowsOf(thresholds).find(({ sport }) => sport === name),
      );
      return [
        `FTP ${ride?.ftp_w} W at ${weight_kg} kg. Threshold pace is ${run?.threshold_pace} running and ${swim?.threshold_pace} swimming.`,
      ];
    },
  },
  {
    question: 'What did I do in the last week?',
    async answer(ask) {
      const { totals, activities } = await ask<{ totals: Row; activities: Listed }>('list_activities', { from: '-6d' });
      const headings = {
        Date: 'date',
        Sport: 'sport',
        Name: 'name',
        Minutes: 'moving_min',
        km: 'distance_km',
        Load: 'load',
      };
      return [inWords(totals), ...tableOf(rowsOf(activities), headings)];
    },
  },
  {
    question: 'How much did I train in the last year?',
    async answer(ask) {
      const { totals, periods } = await ask<{ totals: Row; periods: Listed }>('summarize_training', {
        from: '-1y',
        group_by: 'month',
      });
      const headings = { Month: 'month', km: 'distance_km', Load: 'load', Hours: 'time_h', '': 'bar' };
      return [inWords(totals), ...tableOf(withBars(rowsOf(periods), 'time_h'), headings)];
    },
  },
  {
    question: 'How is my recovery today?',
    async answer(ask) {
      const { recovery, fitness } = await ask<{ recovery: Listed; fitness: Row }>('get_today');
      const names: Row = { hrv_ms: 'HRV, ms', resting_hr_bpm: 'Resting heart rate, bpm', sleep_h: 'Sleep, hours' };
      const rows = rowsOf(recovery).map((row) => ({ ...row, name: names[String(row.metric)] ?? row.metric }));
      return [
        `Fitness ${fitness.fitness}, fatigue ${fitness.fatigue}, form ${fitness.form} (${fitness.band}).`,
        ...tableOf(rows, { Measure: 'name', Latest: 'latest', '60-day baseline': 'baseline_60d', Status: 'status' }),
      ];
    },
  },
  {
    question: 'Put 6 x 800 m on the calendar for two months from now. No, take that back.',
    async answer(ask) {
      const events = [{ date: '+2m', sport: 'Run', name: 'Track', workout: '6x800m at 3:50/km with 400m jog' }];
      const preview = await ask<{ change_id: string; mended: Listed }>('plan_events', { events });
      const saved = await ask<{ edits: Listed }>('commit_change', {
        change_id: preview.change_id,
        allow_conflicts: true,
      });
      const { change_id } = await ask<{ change_id: string }>('undo_change');
      const undone = await ask<{ edits: Listed }>('commit_change', { change_id });
      const steps = rowsOf(preview.mended).flatMap(({ saved_as }) => String(saved_as).split('\n'));
      const headings = {
        Edit: 'action',
        Date: 'date',
        Day: 'weekday',
        Minutes: 'moving_min',
        Load: 'load',
        'Read back': 'result',
      };
      return [
        'The service would read 800m as 800 minutes, so it is saved as:',
        ...steps.map((line) => `  ${line}`),
        ...tableOf([...rowsOf(saved.edits), ...rowsOf(undone.edits)], headings),
      ];
    },
  },
  {
    question: 'Build me a plan up to my race.',
    async answer(ask) {
      const { race, counts, weeks } = await ask<{ race: Row; counts: Row; weeks: Listed }>('build_plan');
      const headings = { Week: 'week', Phase: 'phase', 'Ride h': 'ride_h', Longest: 'long_ride_h', Sessions: 'key' };
      return [
        `${counts.create} workouts up to ${race.name} on ${race.date}, around what the calendar holds. A preview: none is saved.`,
        ...tableOf(rowsOf(weeks), headings),
      ];
    },
  },
  {
    question: 'Show me my fitness, and where the plan takes it.',
    async answer(ask) {
      const { summary } = await ask<{ summary: string }>('show_chart', { chart: 'fitness', to: '+4w' });
      return summary.split(/(?<=\.) /);
    },
  },
];
