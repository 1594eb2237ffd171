import * as z from 'zod';
import type { Args } from '../tool.ts';
import { raceSport } from './vocabulary.ts';

const text = (most: number, description: string): z.ZodOptional<z.ZodString> =>
  z.string().trim().max(most).optional().describe(description);

/** Of `plan_race`, and of the chart of its course. */
export const RACE_DAY_ARGUMENTS = {
  race: text(200, 'Date, name or next'),
  sport: raceSport.optional().describe('Run, Ride or Triathlon'),
  path: text(4000, 'GPX, FIT or TCX course'),
  content: z.string().optional().describe('Or its text; base64 if binary'),
  activity: text(80, 'Or a past activity as the course'),
  distance: text(60, '90km, half; triathlon: 70.3 or 1500m/40km/10km'),
  climb: text(30, '800m; ride/run: 800m/90m'),
  goal: text(20, 'Finish time, h:mm:ss'),
  power: z.number().min(10).max(1000).optional().describe('Mean watts to ride'),
  temperature: text(30, '28C or 82F'),
  wind: text(60, '20km/h NW'),
};

export type RaceDayRequest = Args<typeof RACE_DAY_ARGUMENTS>;
