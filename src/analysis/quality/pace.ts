import { groupBy, present } from '../../lib/lists.ts';
import { percentile } from '../../lib/statistics.ts';
import type { Activity } from '../../training/records/activity.ts';
import { sportFamily, sportOf } from '../../training/sports.ts';

/** No session averages this many times the athlete's median speed and threshold speed both. */
const TOO_FAST = { median: 1.7, threshold: 1.35 };
const FEWEST_FOR_MEDIAN = 3;
/** A sprint can be that fast. */
const SHORTEST_S = 300;

/** A run this many times the median speed, the median speed per heartbeat and the fastest other run was not run. */
const TOO_EASY = { speed: 1.3, perBeat: 1.5, fastest: 1.1 };

/** The low load tells a timer that ran on from a GPS that failed, or from a day in the mountains. */
const LEFT_RUNNING = { hours: 4, mps: 1, loadPerHour: 10 };

/** A ride or run of many hours, slower than a walk and with next to no load. */
export function wasLeftRunning({ sport = '', moving_s = 0, distance_m, load }: Activity): boolean {
  const hours = moving_s / 3600;
  if (hours < LEFT_RUNNING.hours || !distance_m || !load) return false;
  const isIdle = distance_m / moving_s < LEFT_RUNNING.mps && load / hours < LEFT_RUNNING.loadPerHour;
  return isIdle && ['Ride', 'Run'].includes(sportFamily(sport));
}

const medianOf = (values: number[]): number | undefined =>
  values.length >= FEWEST_FOR_MEDIAN ? percentile(values, 50) : undefined;

/** Runs far faster than any other without the heart rate to match, or on a treadmill with none. A race is believed. */
function tooEasy(runs: readonly Activity[], median: number): Activity[] {
  const long = runs.filter(({ moving_s = 0 }) => moving_s >= SHORTEST_S);
  const usualHr = medianOf(present(long.map(({ avg_hr }) => avg_hr)));
  const odd = long.filter(({ speed_mps = 0, avg_hr, indoor, race }) => {
    const ease = avg_hr && usualHr ? usualHr / avg_hr : Number(Boolean(indoor));
    return !race && speed_mps > TOO_EASY.speed * median && speed_mps * ease > TOO_EASY.perBeat * median;
  });
  const others = long.filter((run) => !odd.includes(run));
  const fastest = others.reduce((most, { speed_mps = 0 }) => Math.max(most, speed_mps), 0);
  return odd.filter(({ speed_mps = 0 }) => speed_mps > TOO_EASY.fastest * fastest);
}

/** The activities whose mean speed is beyond anyone, or beyond this athlete, each with the speed that is usual. */
export function implausiblyFast(activities: readonly Activity[]): Map<Activity, number | undefined> {
  const timed = activities.filter(({ speed_mps }) => speed_mps);
  const found = [...groupBy(timed, ({ sport }) => (sport === 'VirtualRun' ? 'Run' : sport))].flatMap(([sport, own]) => {
    const { fastest_mps = Number.POSITIVE_INFINITY, measure } = sportOf(sport);
    const median = medianOf(present(own.map(({ speed_mps }) => speed_mps)));
    const unearned = sport === 'Run' && median ? tooEasy(own, median) : [];
    return own.flatMap((activity) => {
      const { speed_mps = 0, moving_s = 0, thresholds: { threshold_speed = 0 } = {} } = activity;
      const usual = median ?? (threshold_speed || undefined);
      // Wind, hills and company set a ride's speed, so only a pace is held against the athlete's own.
      const isJudged = usual && measure === 'pace' && moving_s >= SHORTEST_S;
      const most = isJudged ? Math.max(TOO_FAST.median * usual, TOO_FAST.threshold * threshold_speed) : fastest_mps;
      return speed_mps > Math.min(most, fastest_mps) || unearned.includes(activity) ? [[activity, usual] as const] : [];
    });
  });
  return new Map(found);
}
