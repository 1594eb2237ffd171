import { courseAlong } from '../analysis/course/course.ts';
import { readCourse } from '../analysis/files/course-file.ts';
import { shareAStart, trackOf } from '../analysis/files/course-track.ts';
import type { Points } from '../analysis/files/course-xml.ts';
import { unzipped } from '../analysis/files/unzip.ts';
import { UserError } from '../lib/errors.ts';
import { isWithheld, type Withheld } from '../lib/withheld.ts';
import type { GivenCourse, Ground } from '../planning/race/given-course.ts';
import { MOST_FILE_BYTES, unpacked } from '../storage/activity-file.ts';

function groundOf({ points, ...about }: Omit<Ground, 'course'> & { points: Points }): Ground | Withheld {
  try {
    const track = trackOf(points);
    return { ...about, course: courseAlong(track), strays: track.strays };
  } catch (error) {
    if (error instanceof UserError) return { withheld: error.message };
    throw error;
  }
}

export async function openCourse(bytes: Uint8Array): Promise<GivenCourse> {
  const file = await readCourse(unpacked(unzipped(bytes, MOST_FILE_BYTES)));
  const whole = groundOf(file.whole);
  // A transition or a pool swim is a part without a course.
  const parts = file.parts.map(groundOf).flatMap((part) => (isWithheld(part) ? [] : part));
  if (isWithheld(whole) && parts.length === 0) throw new UserError(whole.withheld);
  return { whole, parts, isChoice: parts.length > 1 && shareAStart(file.parts.map(({ points }) => points)) };
}
