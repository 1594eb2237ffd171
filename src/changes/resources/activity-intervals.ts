import { fetchActivity } from '../../intervals/activities/fetch.ts';
import { unlessMissing } from '../../intervals/errors.ts';
import { putIntervals } from '../../intervals/recordings/write.ts';
import { present } from '../../lib/lists.ts';
import type { ActivityDetail, DrawnInterval } from '../../training/records/activity.ts';
import { contentOf } from '../compare.ts';
import type { Resource } from '../resource.ts';
import { isSame } from '../sameness.ts';
import { activityLabel, type Heading, headingOf } from './activity-content.ts';
import { refreshActivities } from './activity-mirror.ts';

type IntervalsContent = Heading & { intervals?: DrawnInterval[] };

/** Recoveries cannot be written: they are the gaps that the service fills. */
export function workIntervals({ intervals }: ActivityDetail): DrawnInterval[] {
  return intervals.flatMap(({ work, start_index, end_index, label }) =>
    work && start_index !== undefined && end_index !== undefined ? { start_index, end_index, label } : [],
  );
}

export function intervalsContent(activity: ActivityDetail, intervals = workIntervals(activity)): IntervalsContent {
  return { ...headingOf(activity), ...contentOf({ intervals }) };
}

/** The service fills each gap with an interval, and nothing says that it calls that one a recovery. */
function withoutFillers(found: DrawnInterval[], meant: DrawnInterval[]): DrawnInterval[] {
  const [starts, ends] = [meant.map((each) => each.start_index), meant.map((each) => each.end_index)];
  const isFiller = ({ start_index, end_index, label }: DrawnInterval): boolean =>
    !label &&
    !starts.includes(start_index) &&
    (start_index === 0 || ends.includes(start_index)) &&
    (starts.includes(end_index) || start_index === Math.max(...ends));
  return found.filter((interval) => !isFiller(interval));
}

export const activityIntervalsResource: Resource<IntervalsContent, ActivityDetail> = {
  name: 'activity_intervals',
  access: {
    async read({ account }, edits) {
      const activities = await Promise.all(edits.map(({ id = '' }) => unlessMissing(fetchActivity(account.api, id))));
      return present(activities).map((source) => ({ id: source.id, content: intervalsContent(source), source }));
    },
    refresh: (scope, edits) => refreshActivities(scope, edits),
    update: ({ account }, { id }, { set }) => putIntervals(account.api, id, set.intervals ?? []),
  },
  showing: { label: activityLabel, show: ({ intervals = [] }) => ({ work_intervals: intervals.length }) },
  verification: {
    touchedFieldsOnly: true,
    isStoredForm: (_, { intervals: meant = [] }, { intervals: found = [] }) =>
      isSame(meant, withoutFillers(found, meant)),
  },
  safety: {
    loss: (_, { source }) =>
      source.intervals.some(({ work, label, custom }) => custom || (label && !work)) &&
      'labels of recoveries, and values typed into interval fields,',
  },
};
