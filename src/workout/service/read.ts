import { LRUCache } from 'lru-cache';
import { present } from '../../lib/lists.ts';
import type { Step } from '../steps.ts';
import { readStep } from './read-step.ts';

interface ReadWorkout {
  /** As written: distance steps and repeats get their durations from `predictWorkout`. */
  steps: Step[];
  /** The first block's leading prose. */
  description?: string;
  options: { pool_length?: string };
}

/** A run of lines between blank ones. */
export interface Block {
  /** Where it starts and ends in the text. */
  start: number;
  end: number;
  header: string[];
  /** Where the first line with a dash starts. */
  stepsStart?: number;
  /** Each line with a dash, joined with the lines that continue it. */
  entries: string[];
}

const POOL_LENGTH = /^pool length: *(\d{1,2}(?:\.\d{1,2})?[my])$/i;

export function poolLengthIn(line: string): string | undefined {
  return POOL_LENGTH.exec(line.trim())?.[1];
}

export function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  for (const { 1: line = '', index } of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    if (line.trim() === '') {
      open = undefined;
      continue;
    }
    if (!open) {
      open = { start: index, end: index, header: [], entries: [] };
      blocks.push(open);
    }
    open.end = index + line.length;
    if (line.trimStart().startsWith('-')) {
      open.stepsStart ??= index;
      open.entries.push(line);
    } else if (open.entries.length > 0) open.entries.push(`${open.entries.pop()}\n${line}`);
    else open.header.push(line);
  }
  return blocks;
}

export function repsIn(header: string): number | undefined {
  const count = header.split(/\s+/).find((word) => /^\d{1,3}x,?$/i.test(word));
  return (count && Number.parseInt(count, 10)) || undefined;
}

export function flagIn(header: string): 'warmup' | 'cooldown' | undefined {
  const word = header.trim().toLowerCase();
  return word === 'warmup' || word === 'cooldown' ? word : undefined;
}

const stepIn = (entry: string): Step | undefined => readStep(entry.slice(entry.indexOf('-') + 1));

export const hasSteps = ({ entries }: Block): boolean => entries.some(stepIn);

export function readBlock({ header, entries }: Block): Step[] {
  const margin = entries[0]?.indexOf('-') ?? 0;
  const indented = (entry: string): number => Number(entry.indexOf('-') > margin);
  // The service moves indented steps to the end of their block.
  const ordered = entries.toSorted((a, b) => indented(a) - indented(b));
  const steps = present(ordered.map(stepIn));
  const [first] = steps;
  if (!first) return [];
  const text = header.join('\n');
  const reps = repsIn(text);
  if (reps) return [{ reps, text, steps }];
  const flag = flagIn(header.at(-1) ?? '');
  if (flag) first[flag] = true;
  return steps;
}

/** One preview reads each workout's text a dozen times. */
const readings = new LRUCache<string, ReadWorkout>({
  max: 1500,
  maxSize: 500_000,
  sizeCalculation: (_, text) => text.length + 1,
  memoMethod: readAfresh,
});

/**
 * Reads workout text as Intervals.icu does, traps included. Any text is accepted; prose has no steps.
 * Callers share the result, so none may change it.
 */
export const readWorkout = (text: string): ReadWorkout => readings.memo(text);

function readAfresh(text: string): ReadWorkout {
  const blocks = blocksOf(text);
  const [poolLength] = present(blocks.flatMap(({ header }) => header.map(poolLengthIn)));
  const stepsByBlock = blocks.map(readBlock);
  const lead = stepsByBlock[0]?.[0]?.reps ? [] : (blocks[0]?.header ?? []);
  const description = lead.filter((line) => !poolLengthIn(line) && !flagIn(line)).join('\n');
  return {
    steps: stepsByBlock.flat(),
    ...(description && { description }),
    options: poolLength ? { pool_length: poolLength } : {},
  };
}
