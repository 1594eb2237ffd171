// A server stays open all day and works in short bursts, where V8's defaults spend memory on speed that never pays.
import { setFlagsFromString } from 'node:v8';

/** Longer than the gaps within one long fetch. */
const THRIFTY_MS = 10_000;
let thrifty: NodeJS.Timeout | undefined;

export function tuneForBursts(): void {
  // Long recordings and large changes would otherwise leave half as much again.
  setFlagsFromString('--heap-growing-percent=15 --semi-space-growth-factor=1');
  // Optimising a call's code took more CPU than running it. V8 renamed the flag after Node 20, and complains of the other.
  const isOld = process.versions.node.startsWith('20.');
  setFlagsFromString(isOld ? '--interrupt-budget=700000' : '--invocation-count-for-turbofan=30000');
  // Optimising the WebAssembly with which `fetch` parses HTTP takes 28 MB, and V8 would do so at the first request.
  setFlagsFromString('--wasm-tiering-budget=2000000000');
}

/** Left alone, V8 holds on to 100 MB or more of garbage from parsed replies. */
export const spareMemory = (): void => setFlagsFromString('--optimize-for-size');

/** Sparing memory makes a long analysis twice as slow, so one user's server does it only around a long fetch. */
export function spareMemoryAWhile(): void {
  clearTimeout(thrifty);
  spareMemory();
  thrifty = setTimeout(() => setFlagsFromString('--no-optimize-for-size'), THRIFTY_MS).unref();
}
