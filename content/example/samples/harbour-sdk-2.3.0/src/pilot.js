import { Resource } from "./resource.js";

/** A request to be guided in or out. */
export class Pilot extends Resource {
  constructor(client, args) {
    const inputs = {};
    inputs.callSign = args ? args.callSign : undefined;
    inputs.boardingPoint = args ? args.boardingPoint : undefined;
    inputs.requestedAt = args ? args.requestedAt : undefined;
    inputs.draught = args ? args.draught : undefined;
    inputs.direction = args ? args.direction : undefined;
    inputs.tugsNeeded = args ? args.tugsNeeded : undefined;
    inputs.language = args ? args.language : undefined;
    inputs.radioChannel = args ? args.radioChannel : undefined;
    inputs.priority = args ? args.priority : undefined;
    super(client, "pilots", inputs);
  }
}
