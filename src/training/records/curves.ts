import type { IsoDate } from '../../lib/dates.ts';

/** The best for one duration (power and heart rate) or one distance (pace). */
export interface CurvePoint {
  /** Seconds, or metres on a pace curve. */
  at: number;
  /** Watts, bpm, or elapsed seconds on a pace curve. */
  value: number;
  activity_id?: string;
  watts_per_kg?: number;
  /** A doubtful activity that beat this, and was left out without a look at its recording. */
  unchecked?: string;
}

export interface Curve {
  points: CurvePoint[];
  sources: Record<string, { name?: string; date?: IsoDate; race?: boolean }>;
  /** The work done before these efforts, on a fatigued curve. */
  after_kj?: number;
  /** The activities whose summaries cannot be right either: by their recordings, and by suspicion alone. */
  faulty?: string[];
  doubted?: string[];
  /** The service's own fits. */
  power_model?: { eftp_w?: number; critical_power_w?: number; w_prime_j?: number };
  pace_model?: { critical_speed_mps?: number; d_prime_m?: number };
}

/** The point for a duration or distance: the nearest on the curve's grid, if that is within 5%. */
export function pointNear(curve: Curve | undefined, at: number): CurvePoint | undefined {
  const gap = (point: CurvePoint): number => Math.abs(point.at - at);
  return curve?.points.filter((point) => gap(point) <= at * 0.05).sort((a, b) => gap(a) - gap(b))[0];
}
