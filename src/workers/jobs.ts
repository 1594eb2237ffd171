// The work that would hold up other calls. Each job takes and gives plain data, and loads its code on first use.
import { UserError } from '../lib/errors.ts';

const JOBS = {
  picture: async () => (await import('../charts/picture.ts')).pictureOf,
  course: async () => (await import('./course.ts')).openCourse,
  sections: async () => (await import('../tools/activities/recording/sections.ts')).sectionsOf,
  upload: async () => (await import('./upload.ts')).openUpload,
  streams: async () => (await import('./streams.ts')).changedStreams,
};

export type JobName = keyof typeof JOBS;
export type Job<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

export interface Task {
  name: JobName;
  args: unknown[];
}

/** A task as bytes, whose outcome's value is its own outcome as bytes. A thread between passes both on unread. */
export type Packed = Uint8Array;

/** An error loses its class between threads, so one that is meant for the user travels as its message. */
export type Outcome<Value = unknown> = { value: Value } | { refusal: string };

export async function outcomeOf({ name, args }: Task): Promise<Outcome> {
  try {
    return { value: await Reflect.apply(await JOBS[name](), undefined, args) };
  } catch (error) {
    if (error instanceof UserError) return { refusal: error.message };
    throw error;
  }
}
