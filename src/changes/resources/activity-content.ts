import { type ActivityFields, storedFields } from '../../intervals/activities/write.ts';
import type { Activity, ActivityDetail } from '../../training/records/activity.ts';
import type { Content } from '../change.ts';
import { contentOf } from '../compare.ts';
import { randomTag } from '../random-tag.ts';

/** What the content of an activity, or of a part of one such as its streams, holds for its label and for the mirror. */
export type Heading = { start: string; sport?: string; name?: string };

/** `recorded` marks an activity that came from a file or a device, and so cannot be made again from its content. */
export type ActivityContent = Content & ActivityFields & Heading & { recorded?: true };

export const FLAGS = ['indoor', 'commute', 'race', 'ignore_power', 'ignore_hr', 'ignore_pace', 'ignore_time'] as const;

export const MANUAL = 'leadout-manual-';
export const UPLOADED = 'leadout-upload-';

export const freshManualId = (): string => `${MANUAL}${randomTag(16)}`;

function isRecorded({ source, external_id, stream_types, file_type }: Activity): boolean {
  const isTypedIn = source === 'MANUAL' || external_id?.startsWith(MANUAL);
  return !isTypedIn || stream_types !== undefined || file_type !== undefined;
}

/** Content in its one spelling: a flag that is off is left out. */
export function asActivityContent(fields: ActivityContent): ActivityContent {
  const content = { ...contentOf(fields), start: fields.start };
  for (const flag of FLAGS) if (content[flag] === false) delete content[flag];
  return content;
}

export function activityContent(activity: ActivityDetail): ActivityContent {
  const recorded = isRecorded(activity) || undefined;
  // No edit writes the list of streams, but it shows one that someone has added.
  const stream_types = activity.stream_types?.toSorted();
  return asActivityContent({ ...storedFields(activity, !recorded), start: activity.start, recorded, stream_types });
}

/** The columns that tell a person which activity an edit is about. */
export function activityLabel({ start, sport, name }: Heading): Content {
  return { date: start.slice(0, 10), sport, name: name?.slice(0, 80).toWellFormed() };
}

export const headingOf = ({ start, sport, name }: Activity): Heading => ({ start, ...contentOf({ sport, name }) });

export const USUAL_TIME = '12:00';
