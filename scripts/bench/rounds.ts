/** Holds reads back and lets them go together, which counts how many times in a row a client has to wait. */
export class Rounds {
  private readonly waiting: (() => void)[] = [];

  /** Settles in the first round that has room for it. */
  wait(): Promise<void> {
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  /** `settle` must last until the client has asked for all that it can. At most `width` reads share a round. */
  async count(client: Promise<unknown>, width: number, settle: () => Promise<unknown>): Promise<number> {
    let done = false;
    const finish = (): void => {
      done = true;
    };
    client.then(finish, finish);
    let rounds = 0;
    for (await settle(); !done; await settle()) {
      if (this.waiting.length) rounds++;
      for (const release of this.waiting.splice(0, width)) release();
    }
    await client;
    return rounds;
  }
}
