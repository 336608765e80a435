// Preloaded into a server that would listen on every interface. It takes a free port and prints it.
import { Server, type AddressInfo } from "node:net";

const listen = Server.prototype.listen as (this: Server, port: number, host: string, done?: () => void) => Server;

Server.prototype.listen = function (this: Server, ...given: unknown[]): Server {
  this.once("listening", () => console.log(`port ${(this.address() as AddressInfo).port}`));
  return listen.call(this, 0, "127.0.0.1", given.find((each) => typeof each === "function") as () => void);
};
