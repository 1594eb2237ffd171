// Writes what is pending of a change, chunk by chunk. One read checks the next chunk and reads back the last.
import { ApiError, failedWith } from '../intervals/errors.ts';
import { isNonEmpty, type NonEmpty } from '../lib/lists.ts';
import { type Change, type Edit, isCreate, isPending, kindOf } from './change.ts';
import { type Chunk, chunksOf } from './chunks.ts';
import { type Engine, groupOf, groupsOf } from './engine.ts';
import { LeaseLost } from './lock.ts';
import { type Obstacle, obstaclesTo } from './obstacles.ts';
import { each, record } from './recorder.ts';
import type { Item } from './resource.ts';
import { resourceNamed } from './resources/index.ts';
import { look } from './settle.ts';
import { write } from './write.ts';

/** Hosted clients give up on a call after 60 seconds. Whatever is under way at this age of the call is cut off. */
export const LONGEST_COMMIT_MS = 45_000;
/** No chunk is begun that is not expected to be written and read back by then. */
const LAST_CHUNK_MS = 40_000;

/** Why a commit left something unwritten, beyond what its edits say. */
export interface Shortfall {
  obstacles: Obstacle[];
  error?: unknown;
  isOutOfTime?: boolean;
}

/** A first send of a create that the service tells from all else has nothing to be checked against. */
const needsCheck = (edit: Edit): boolean =>
  !isCreate(edit) ||
  edit.formerId !== undefined ||
  edit.result !== 'not_attempted' ||
  !resourceNamed(edit.resource).verification.isRepeatable;

export function holdBack(engine: Engine, change: Change, obstacles: Obstacle[]): Promise<void> {
  return record(
    engine,
    change,
    obstacles.map(({ edit, text }) => ({ edit, record: { kind: 'held', detail: `held back: it ${text}` } })),
  );
}

class Sender {
  readonly shortfall: Shortfall = { obstacles: [] };
  readonly #engine: Engine;
  readonly #change: Change;
  /** Sent, and not yet read back. */
  #sent: Edit[] = [];
  readonly #accepted = new Set<Edit>();
  /** Athletes whose later edits may depend on one that was not written. */
  readonly #stopped = new Set<string>();

  #justRead: Item[] | undefined;

  constructor(engine: Engine, change: Change, justRead: Item[] | undefined) {
    this.#justRead = justRead;
    this.#engine = engine;
    this.#change = change;
  }

  async sendAll(): Promise<void> {
    const engine = this.#engine;
    const chunks = chunksOf(this.#change.edits.filter(isPending));
    const step = engine.progress(chunks.length, 'Writing');
    let longest = 0;
    for (const chunk of chunks) {
      const [{ athlete }, start] = [chunk.edits[0], engine.clock()];
      if (this.#stopped.has(athlete)) continue;
      this.shortfall.isOutOfTime = chunk !== chunks[0] && start - engine.now + longest > LAST_CHUNK_MS;
      if (this.shortfall.isOutOfTime || engine.signal.aborted) return;
      await this.#send(chunk).catch((error) => {
        // Other athletes' edits go on, unless the trouble is everyone's.
        if (!failedWith(error, 'outage', 'invalid', 'not_found', 'forbidden')) throw error;
        this.#stopped.add(athlete);
        this.shortfall.error ??= error;
      });
      longest = Math.max(longest, engine.clock() - start);
      step();
    }
  }

  /** Reads back what was sent, in one go with the edits to come. */
  async readBack(next: Edit[] = []): Promise<Item[]> {
    const sent = this.#sent;
    this.#sent = [];
    const [group] = await groupsOf(this.#engine, [...sent, ...next]);
    try {
      return group ? await look(this.#engine, this.#change, group, this.#accepted) : [];
    } catch (error) {
      const unread = sent.filter((edit) => edit.unread && this.#accepted.has(edit));
      const detail = 'Intervals.icu accepted it, but it could not be read back';
      await record(this.#engine, this.#change, each(unread, { kind: 'doubted', detail })).catch(() => {});
      throw error;
    }
  }

  async #send({ lane, edits }: Chunk): Promise<void> {
    const [engine, change, [first]] = [this.#engine, this.#change, edits];
    const [last] = this.#sent;
    if (last && kindOf(last) !== kindOf(first)) {
      await this.readBack().catch((error) => {
        if (last.athlete === first.athlete || !failedWith(error, 'outage', 'forbidden')) throw error;
        this.#stopped.add(last.athlete);
      });
    }
    const items = this.#justRead ?? (await this.readBack(edits.filter(needsCheck)));
    this.#justRead = undefined;
    const sighting = { ...(await groupOf(engine, edits)), items };
    const obstacles = await obstaclesTo(engine, change, [sighting]);
    this.shortfall.obstacles.push(...obstacles);
    await holdBack(engine, change, obstacles);
    // An item that someone has edited is left to them, but what follows a create may need it.
    if (obstacles.some(({ edit }) => isCreate(edit))) this.#stopped.add(first.athlete);

    const free = edits.filter((edit) => isPending(edit) && !obstacles.some((obstacle) => obstacle.edit === edit));
    const isSingly = lane === 'update' || lane === 'delete' || free.some(({ halfway }) => halfway);
    const requests = isSingly ? free.map((edit): NonEmpty<Edit> => [edit]) : [free];
    for (const together of requests.filter(isNonEmpty)) {
      if (engine.signal.aborted) return;
      this.#sent.push(...together);
      const error = await write(engine, change, sighting, together, this.#accepted);
      if (error) throw error;
    }
  }
}

/** Never fails, and never rolls back: whatever stops it, the change says what was written. `justRead` checks the first chunk. */
export async function sendChange(engine: Engine, change: Change, justRead?: Item[]): Promise<Shortfall> {
  const sender = new Sender(engine, change, justRead);
  const { shortfall } = sender;
  // A failure of the journal, or of Leadout itself, matters more than one of the service.
  function keep(error: unknown): void {
    if (!shortfall.error || !(error instanceof ApiError)) shortfall.error = error;
  }
  await sender.sendAll().catch(keep);
  if (!(shortfall.error instanceof LeaseLost)) await sender.readBack().catch(keep);
  return shortfall;
}
