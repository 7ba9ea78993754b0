import { Resource } from "./resource.js";

/** What a call at the harbour costs. */
export class Invoice extends Resource {
  constructor(client, args) {
    const inputs = {};
    inputs.customerId = args?.customerId;
    inputs.currency = args?.currency;
    inputs.amount = args?.amount;
    inputs.taxRate = args?.taxRate;
    inputs.issuedAt = args?.issuedAt;
    inputs.dueAt = args?.dueAt;
    inputs.paidAt = args?.paidAt;
    inputs.lineItems = args?.lineItems;
    inputs.purchaseOrder = args?.purchaseOrder;
    super(client, "invoices", inputs);
  }
}
