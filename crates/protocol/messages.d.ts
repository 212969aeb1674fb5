// Written from src/embed.rs by this crate's test.

export type Method = "hello" | "play" | "restart" | "record";

export type Call = { type: Method, 
/**
 * For the reply to name.
 */
id?: number, token?: string, theme?: string, accent?: string, };

export type FrameMessage = { "type": "ready" } | { "type": "height", height: number, } | { "type": "move", seat: number, move: string | null, } | { "type": "gameover", winners: Array<number>, reason: string, } | { "type": "reply", id: number, value?: string, fault?: string, };
