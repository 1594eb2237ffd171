import { courseOfRecording } from '../../../analysis/course/course.ts';
import { UserError } from '../../../lib/errors.ts';
import type { GivenCourse } from '../../../planning/race/given-course.ts';
import { MOST_FILE_BYTES } from '../../../storage/activity-file.ts';
import { offload } from '../../../workers/offload.ts';
import { givenFile } from '../arguments/given-file.ts';
import type { RaceDayRequest } from '../arguments/race-day.ts';
import type { Context } from '../context.ts';
import { findActivity } from './activity.ts';
import { openRecording } from './recording.ts';

const COURSE_FILES = {
  endings: ['.gpx', '.fit', '.tcx', '.gpx.gz', '.fit.gz', '.tcx.gz', '.zip'],
  maxBytes: MOST_FILE_BYTES,
};

/** The course that a call gives as a file or as an activity. */
export async function givenCourse(
  context: Context,
  { path, content, activity }: RaceDayRequest,
): Promise<GivenCourse | undefined> {
  if (activity && (path || content)) throw new UserError('Give the course as one of path, content and activity.');
  if (activity) {
    const opened = await openRecording(await findActivity(context, activity, context.athlete.id), {});
    const course = courseOfRecording(opened.whole);
    if (!course) throw new UserError(`Activity ${opened.activity.id} recorded no distance, so it is no course.`);
    return { whole: { course, sport: opened.sport }, parts: [], activity: opened.activity };
  }
  if (!path && !content) return undefined;
  const bytes = await givenFile(context, { path, content }, COURSE_FILES);
  return offload(context, 'course', bytes);
}
