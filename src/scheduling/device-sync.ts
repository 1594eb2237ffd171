// The links between a planned workout and a device, and which of them are broken.
import { storedSteps } from '../changes/resources/planned.ts';
import { addDays } from '../lib/dates.ts';
import { excerpt } from '../lib/text.ts';
import type { CalendarEvent } from '../training/records/calendar.ts';
import { workoutContext } from '../workout/context.ts';
import { countedSteps, isTargeted } from '../workout/steps.ts';
import { missingThresholds } from '../workout/warnings.ts';
import type { SchedulingScope } from './scope.ts';

/** The service sends workouts to devices about this far ahead. */
export const WINDOW_DAYS = 7;

interface Device {
  service: string;
  connected?: boolean;
  upload_workouts: boolean;
}

export function accountProblems(devices: readonly Device[], filters: Record<string, readonly string[]> = {}): string[] {
  const broken = devices.flatMap(({ service, connected, upload_workouts }) => {
    if (!upload_workouts)
      return [
        `${service} is connected, but its "Upload planned workouts" switch in the Intervals.icu settings is off.`,
      ];
    return connected === false
      ? [`${service} is set to receive workouts but is not connected: link it again in the Intervals.icu settings.`]
      : [];
  });
  const filtered = devices
    .filter(({ service, upload_workouts }) => upload_workouts && filters[service])
    .map(
      ({ service }) =>
        `${service} gets only the workouts that pass its upload filter on ${JSON.stringify(filters[service])}. Leadout cannot tell which do: check the filter in the Intervals.icu settings.`,
    );
  return devices.length > 0
    ? [...broken, ...filtered]
    : ['No device service has "Upload planned workouts" switched on in the Intervals.icu settings.'];
}

export function workoutProblems(event: CalendarEvent, { athlete, today }: SchedulingScope): string[] {
  if (event.category !== 'WORKOUT') return [`A ${event.category} is not sent to devices; only a WORKOUT is.`];
  const steps = storedSteps(event);
  const hasTargets = countedSteps(steps).some(({ step }) => isTargeted(step));
  const problems: [boolean, string][] = [
    [event.date < today, 'Its date has passed.'],
    [
      event.date > addDays(today, WINDOW_DAYS),
      `It is outside the ${WINDOW_DAYS}-day window, and will be sent from about ${addDays(event.date, -WINDOW_DAYS)}.`,
    ],
    [steps.length === 0, 'It has no steps. Give it `workout` text with plan_events.'],
    [
      steps.length > 0 && !hasTargets,
      'Its steps have no power, heart-rate or pace target. check_workout shows what is misread.',
    ],
    [event.hide_from_athlete === true, 'It is hidden from the athlete.'],
  ];
  return [
    ...(event.push_errors ?? []).map(
      ({ service, message }) =>
        `Sending it to ${excerpt(service, 40) ?? 'a device'} failed: ${JSON.stringify(excerpt(message, 300) ?? 'no reason given')}`,
    ),
    ...problems.filter(([applies]) => applies).map(([, text]) => text),
    ...missingThresholds(steps, workoutContext(athlete, event.sport ?? 'Other', event.indoor)),
  ];
}
