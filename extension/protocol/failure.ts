import type { Code, Error as Fault } from "./wire.gen";

export type { Fault };

/** A failure with a code, which keeps its code on the way to the hub or to an extension page. */
export class Failure extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

export function fail(code: Code, message: string, fix?: string): Failure {
  return new Failure({ code, message, fix });
}

export function faultOf(error: unknown): Fault {
  if (error instanceof Failure) return error.fault;
  return { code: "internal", message: error instanceof Error ? error.message : String(error) };
}

export type Answer<R> = { result: R } | { fault: Fault };

/** Runs work so that its failure can cross from one script to another. */
export async function answerOf<R>(work: () => R | Promise<R>): Promise<Answer<R>> {
  try {
    return { result: await work() };
  } catch (error) {
    return { fault: faultOf(error) };
  }
}

export function resultOf<R>(answer: Answer<R>): R {
  if ("fault" in answer) throw new Failure(answer.fault);
  return answer.result;
}
