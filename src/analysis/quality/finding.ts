import type { IsoDate } from '../../lib/dates.ts';
import { excerpt } from '../../lib/text.ts';
import type { Activity } from '../../training/records/activity.ts';

/** What to do about each kind of finding, the most serious first. */
export const NEXT_STEPS = {
  dormant: 'Sign in on the website.',
  eftp_jump: 'If the effort was not real, have update_activity ignore its power.',
  power_spike: 'Have update_activity ignore its power, or mend the samples with update_activity_streams.',
  gps_jump: 'Have update_activity ignore its pace, or mend the samples with update_activity_streams.',
  duplicate: 'Totals count both. Delete the poorer copy, which is the one listed, and connect only one source.',
  overlap: 'These differ, so neither is a plain copy. Check their start times, and crop or delete one if it is a part.',
  missing_threshold: 'Set it with update_sport_settings; assess_thresholds estimates FTP and pace.',
  implausible: 'Have update_activity ignore that measure, or correct the sport or time if it is wrong.',
  dropout: "Check the sensor's battery and pairing.",
  no_load: 'Set the thresholds of that sport, or enter a load with update_activity.',
  no_distance: 'Distance totals, pace and race predictions miss these. Check what the device sends.',
  gap: 'If there was training, check that the device syncs.',
  stale_wellness: 'Check that the device syncs.',
} as const;

export type Finding = {
  kind: keyof typeof NEXT_STEPS;
  date?: IsoDate;
  detail: string;
  activity?: string;
  name?: string;
  device?: string;
};

export function findingIn({ id, date, name, device }: Activity, kind: Finding['kind'], detail: string): Finding {
  return { kind, date, detail, activity: id, name: excerpt(name, 40), device: excerpt(device, 40) };
}
