// The memory of a server together with its worker processes, from Linux's /proc.
import { readFileSync } from 'node:fs';

const SAMPLE_MS = 50;

function procFile(path) {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    // The worker has just ended.
    return '';
  }
}

const megabytesOf = (pid, field) =>
  (Number(new RegExp(`^${field}:\\s+(\\d+)`, 'm').exec(procFile(`${pid}/status`))?.[1] ?? 0) * 1024) / 1e6;

/** Returns the function that stops watching and gives the peaks. Node's own program is in memory once, and so counts once. */
export function watchMemory(pid) {
  const peak = { all: Number.NaN, server: Number.NaN };
  const timer = setInterval(() => {
    const server = megabytesOf(pid, 'VmRSS');
    const workers = procFile(`${pid}/task/${pid}/children`).split(' ').filter(Boolean);
    const all = workers.reduce((sum, worker) => sum + megabytesOf(worker, 'RssAnon'), server);
    if (server > 0)
      Object.assign(peak, { all: Math.max(all, peak.all || 0), server: Math.max(server, peak.server || 0) });
  }, SAMPLE_MS);
  return () => {
    clearInterval(timer);
    return peak;
  };
}
