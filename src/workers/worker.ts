// What each worker of the pool runs. It is built into an asset of its own.
import { deserialize, serialize } from 'node:v8';
import { UserError } from '../lib/errors.ts';
import { JOBS, type Outcome, type Packed, type Task } from './jobs.ts';

async function run({ name, args }: Task): Promise<Outcome> {
  try {
    return { value: await Reflect.apply(await JOBS[name](), undefined, args) };
  } catch (error) {
    if (error instanceof UserError) return { refusal: error.message };
    throw error;
  }
}

export default async function answer(task: Task | Packed): Promise<Outcome> {
  return task instanceof Uint8Array ? { value: serialize(await run(deserialize(task))) } : run(task);
}
