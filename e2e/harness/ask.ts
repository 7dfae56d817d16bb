import type { Scene } from ".";
import type { Target, User } from "./user";

/** Has the user ask for something, with a drag if there is a move, and the agent take the note. Returns its id. */
export async function ask(user: User, { agent }: Scene, target: Target, move?: [dx: number, dy: number]) {
  await user.pick(target);
  if (move) await user.drag(target, ...move);
  await user.write("Please");
  return (await agent.note()).id;
}
