import { Resource } from "./resource.js";

/** A berth, reserved for a span of time. */
export class Booking extends Resource {
  constructor(client, args) {
    const inputs = {};
    inputs.berthId = args ? args.berthId : undefined;
    inputs.vesselId = args ? args.vesselId : undefined;
    inputs.arrival = args ? args.arrival : undefined;
    inputs.departure = args ? args.departure : undefined;
    inputs.agent = args ? args.agent : undefined;
    inputs.purpose = args ? args.purpose : undefined;
    inputs.crewCount = args ? args.crewCount : undefined;
    inputs.reference = args ? args.reference : undefined;
    inputs.remarks = args ? args.remarks : undefined;
    super(client, "bookings", inputs);
  }
}
