// Athletes with a steady history, for direct tests of building and repairing plans.
import { aimOf } from '../../src/planning/build/aim.ts';
import { buildPlan } from '../../src/planning/build/plan.ts';
import { day, TODAY } from './records.js';

const MONDAY = -2;
const SPEEDS = { Run: 3, Ride: 7.5, Swim: 0.8 };
const LOAD_AN_HOUR = { Run: 64, Ride: 52, Swim: 60 };
const group = (sports, more) => ({
  sports,
  zone_names: {},
  load_order: [],
  zone_order: [],
  workout_order: [],
  ...more,
});

export const THRESHOLDS = {
  all: [
    group(['Run'], { threshold_speed: 3.7 }),
    group(['Ride'], { ftp: 250 }),
    group(['Swim'], { threshold_speed: 0.95 }),
  ],
  hr: [group(['Run', 'Ride'], { lthr: 165, max_hr: 185 })],
  none: [],
};

/** Kilometres, or hours on the bike, from Monday to Sunday. */
export const WEEKS = {
  runner: { Run: [0, 9, 7, 9, 0, 8, 17] },
  rider: { Ride: [0, 1.25, 0, 1.25, 0, 3, 1.5] },
  triathlete: { Swim: [0, 0, 2, 0, 2.2, 0, 0], Ride: [0, 1, 0, 1, 0, 2.5, 0], Run: [0, 0, 6, 8, 0, 0, 13] },
};

export const RACES = {
  '5k': { sport: 'Run', distance_m: 5000 },
  '10k': { sport: 'Run', distance_m: 10_000 },
  half: { sport: 'Run', distance_m: 21_097 },
  marathon: { sport: 'Run', distance_m: 42_195 },
  fondo: { sport: 'Ride', distance_m: 150_000 },
  time_trial: { sport: 'Ride', distance_m: 40_000, name: 'Time trial' },
  sprint: { sport: 'Other', name: 'Sprint triathlon' },
  70.3: { sport: 'Other', name: 'Ironman 70.3' },
  ironman: { sport: 'Other', name: 'Ironman' },
};

let lastId = 0;
export const entryOn = (offset, more) => ({ id: ++lastId, date: day(offset), end_date: day(offset), ...more });

/** Fitness and fatigue stepped through the activities, as the service would give them. */
function wellnessOf(activities, today, start) {
  let [fitness, fatigue] = [start, start];
  const days = [];
  for (let date = day(MONDAY - 56); date < today; date = day(1, date)) {
    const load = activities.reduce((all, one) => all + (one.date === date ? one.load : 0), 0);
    fitness += (load - fitness) * (1 - Math.exp(-1 / 42));
    fatigue += (load - fatigue) * (1 - Math.exp(-1 / 7));
    days.push({ date, fitness, fatigue, fatigue_load: load, fitness_load: load });
  }
  return days;
}

/** Eight of the same week up to `today`, which is some days from the usual one. */
export function athleteOf({
  week,
  scale = 1,
  thresholds = 'all',
  unit = 'km',
  availability = [],
  events = [],
  today = 0,
}) {
  const activities = Object.entries(week).flatMap(([sport, sizes]) =>
    Array.from({ length: 56 - MONDAY + today }, (_, index) => index).flatMap((index) => {
      const size = scale * sizes[index % 7];
      const moving_s = Math.round(sport === 'Ride' ? 3600 * size : (1000 * size) / SPEEDS[sport]);
      const [distance_m, load] = [moving_s * SPEEDS[sport], (LOAD_AN_HOUR[sport] * moving_s) / 3600];
      return size ? { id: `i${++lastId}`, date: day(MONDAY - 56 + index), sport, moving_s, distance_m, load } : [];
    }),
  );
  const start = activities.reduce((all, { load }) => all + load, 0) / (58 + today);
  const athlete = { availability, load_factors: {}, sport_settings: THRESHOLDS[thresholds], units: { distance: unit } };
  return {
    athlete,
    today: day(today, TODAY),
    model: [],
    events,
    activities,
    wellness: wellnessOf(activities, day(today), start),
    start,
  };
}

export function built(inputs, wishes = {}, given = {}) {
  const aim = aimOf(inputs, given);
  const plan = buildPlan(inputs, aim, { week: [], ...wishes });
  const saved = plan.workouts.map((workout) => ({ ...workout, id: ++lastId, builtFor: aim.race?.date }));
  return { aim, plan, saved: { ...inputs, events: [...inputs.events, ...saved] } };
}

/** The calendar some days on, with every workout done as planned apart from those that `isMissed`. */
export function lived(inputs, days, isMissed = () => false) {
  const today = day(days, inputs.today);
  const done = inputs.events
    .filter(
      (event) => event.category === 'WORKOUT' && event.date >= inputs.today && event.date < today && !isMissed(event),
    )
    .map(({ id, date, sport, moving_s, distance_m, load = moving_s / 65 }) => ({
      id: `i${++lastId}`,
      paired_event_id: id,
      date,
      sport,
      moving_s,
      distance_m,
      load,
    }));
  const activities = [...inputs.activities, ...done];
  return { ...inputs, today, activities, wellness: wellnessOf(activities, today, inputs.start) };
}

export function mended(inputs, mends) {
  const gone = new Set(mends.map(({ before }) => before?.id));
  const race = inputs.events.find(({ category }) => category === 'RACE_A')?.date;
  const saved = mends.flatMap(({ before, after }) =>
    after ? { ...after, id: before?.id ?? ++lastId, builtFor: after.builtFor && race } : [],
  );
  return { ...inputs, events: [...inputs.events.filter(({ id }) => !gone.has(id)), ...saved] };
}
