import {
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmdirSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { clearInterval, setInterval } from "node:timers";
import { setTimeout } from "node:timers/promises";
import { ListError } from "../lists/error.js";
import { remove, removeOnExit } from "./temporary.js";

/**
 * The system cannot say whether a process on another machine or in another container is alive. So the holder of a lock
 * touches its file this often, and counts as dead after `STALE_MS`.
 */
const HEARTBEAT_MS = 5000;
const STALE_MS = 60_000;
const ATTEMPTS = 3;

const HOST = hostname().replace(/[^\w.-]/g, "_");
const PID_SPACE = pidSpace();

/** Names the set of process ids that this process sees. Containers and cloned machines can share a host name. */
function pidSpace(): string {
  try {
    const boot = readFileSync("/proc/sys/kernel/random/boot_id", "latin1");
    return (boot + readlinkSync("/proc/self/ns/pid")).replace(/\W/g, "");
  } catch {
    return "";
  }
}

/**
 * When a process started, which tells it from a later process with the same id. Empty if the system does not say, and
 * undefined if the process has ended.
 */
function startOf(pid: number): string | undefined {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EPERM") return undefined;
  }
  try {
    // proc_pid_stat(5): after the name come the state and, as field 22, the start time.
    const stat = readFileSync(`/proc/${pid}/stat`, "latin1");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return fields[0] === "Z" ? undefined : fields[19];
  } catch {
    return "";
  }
}

function isAlive(folder: string, name: string): boolean {
  const [pid, start, , host, space = ""] = name.split("+");
  if (host === HOST && space === PID_SPACE) return [start, ""].includes(startOf(Number(pid)) ?? "ended");
  return Date.now() - (statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0) < STALE_MS;
}

/**
 * Locks a file, and gives the function that unlocks it. Each process puts its own name in the folder FILE.lock, and has
 * the lock if no other live process is named there. No process takes over a stale lock, since two could do so at once.
 */
export async function lock(path: string, name: string): Promise<() => void> {
  const folder = `${path}.lock`;
  const own = [process.pid, startOf(process.pid), Math.random().toString(36).slice(2), HOST, PID_SPACE].join("+");
  const file = join(folder, own);
  const removeFolder = (): void => {
    try {
      rmdirSync(folder);
    } catch {
      // Another process still has its name in the folder.
    }
  };
  for (let attempt = 1; ; attempt++) {
    mkdirSync(folder, { recursive: true });
    try {
      writeFileSync(file, "");
    } catch (error) {
      // A process that was unlocking has just removed the folder.
      if ((error as NodeJS.ErrnoException).code === "ENOENT" && attempt < ATTEMPTS) continue;
      throw error;
    }
    removeOnExit(file, removeFolder);
    const others = readdirSync(folder).filter((other) => other !== own);
    const holder = others.find((other) => isAlive(folder, other));
    if (holder === undefined) {
      for (const dead of others) rmSync(join(folder, dead), { force: true });
      const heartbeat = setInterval(
        () => statSync(file, { throwIfNoEntry: false }) && utimesSync(file, new Date(), new Date()),
        HEARTBEAT_MS,
      ).unref();
      return () => {
        clearInterval(heartbeat);
        remove(file);
      };
    }
    remove(file);
    const [pid, , , host, space] = holder.split("+");
    const place = host !== HOST ? ` on ${host}` : space === PID_SPACE ? "" : " of another container or machine";
    if (attempt >= ATTEMPTS)
      throw new ListError(
        "unwritable",
        `${name}: this file is in use by process ${pid}${place}; try again when that process has ended`,
      );
    // Two processes that came at once have both withdrawn. A random wait lets one of them win next time.
    await setTimeout(10 + 50 * Math.random());
  }
}
