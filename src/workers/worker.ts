// What each worker of the pool runs. It is built into an asset of its own.
import { deserialize, serialize } from 'node:v8';
import { type Outcome, outcomeOf, type Packed, type Task } from './jobs.ts';

export default async function answer(task: Task | Packed): Promise<Outcome> {
  return task instanceof Uint8Array ? { value: serialize(await outcomeOf(deserialize(task))) } : outcomeOf(task);
}
