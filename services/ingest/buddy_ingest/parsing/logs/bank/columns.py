"""Know a statement's columns by their names."""

import re
from dataclasses import dataclass
from typing import Literal

from buddy_ingest.parsing.logs.money import currency_named
from buddy_ingest.parsing.logs.words import folded

Role = Literal[
    "date", "amount", "debit", "credit", "direction", "currency", "balance",
    "payee", "payer", "memo", "category", "kind", "status", "holder",
]  # fmt: skip

# Each role's names are patterns, best first, for a header in lower case with no accents or spaces.
_NAMES: dict[Role, str] = {
    "date": """trans(action)?date dateoftransaction purchasedate started?date date(time)?
        buchungs?(tag|datum)? (transactie|transaktions|boekings|boek)?datum
        date(de)?l?operation fecha(de)?(la)?(operacion)? foperacion
        data(de|do|da)?(operazione|operacao|movimento|mov|lancamento|operacji|transakcji)? dato
        (post(ed|ing)?|booking|booked|completed|clearing|effective|entry|settlement|process)date
        date(posted|comptable|decomptabilisation) datacontabile dataksiegowania fechacontable
        bokforings(dag|datum) bogfort bokfort(dato)? valuedate wertstellung valutadatum
        date(de)?valeur f(echa)?valor dataval(uta|or) rentedatum timestamp""",
    "amount": """(transaction|billing)?amount betrag umsatz(in)? montant(delopp?eration)? importe
        importo (transactie)?bedrag valor montante kwota(operacji|transakcji)? belopp? belob
        net(amount)? value""",
    "debit": """debits?(amount)? withdrawals?(amount|amt)? (money|paid|funds|amount)out outflow out
        amountdebit soll belastung ausgang ausgaben? cargos? debe debito addebiti uscite dare debet
        af uttag obciazenia""",
    "credit": """credits?(amount)? deposits?(amount|amt)? (money|paid|funds|amount)in inflow in
        amountcredit haben gutschrift eingang einnahmen? abonos? haber credito accrediti entrate
        avere bij insattning uznania""",
    "direction": """(debitcredit|creditdebit)(indicator)? drcr crdr dc cd afbij sh
        sollhaben(kennzeichen)? sens direction""",
    "currency": "currency(code)? ccy wa?e?hrung waehrung devise moneda divisa munt moeda waluta",
    "balance": """(running|account|available)?bal(ance)? kontostand saldo.* solde.*""",
    "payee": """payee(name)? merchant(name)? counterparty(name)? (name)?zahlungsbeteiligter
        .*(empfa|empfae)nger(in)?(auftraggeber)? begu?e?nstigter(zahlungspflichtiger)?
        auftraggeber(begue?nstigter)? beneficiar(y|io) beneficiaire naamtegenpartij
        naam(omschrijving)? partnername mottagare odbiorca name""",
    "payer": "payer zahlungspflichtiger",
    "memo": """(transaction)?(description|details|narrative)\\d? narration particulars
        verwendungszweck vwz\\d+ beschreibung libelle.* concepto descripcion descrizione.*
        causale omschrijving\\d? mededelingen descricao descritivo historico opis.* tytul.*
        beskrivning beskrivelse tekst text rubrik memo paymentreference""",
    "category": "(spending)?category kategori[ea]? categori[ea]",
    "kind": """(transaction)?type buchungstext umsatz(art|typ) vorgang mutatiesoort tipo
        typedoperation""",
    "status": "status state statut estado stato",
    "holder": "cardmember",
}
_PATTERNS = {
    role: re.compile("|".join(f"(?P<n{rank}>{name})" for rank, name in enumerate(names.split())))
    for role, names in _NAMES.items()
}
_LONGEST_NAME = 60
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]")
_UNIT = re.compile(r"(?:\b(?:in|en) )?([$€£]|\b(?:EUR|USD|GBP|CHF|[SND][EOK]K|PLN|CAD|AUD"
                   r"|EUROS?)\b)", re.IGNORECASE)  # fmt: skip
_CODE_ASIDE = re.compile(r"[(\[]([A-Z]{3})[)\]]")


@dataclass(frozen=True)
class Columns:
    """`places` has each role's columns, best first. `currency` is named in an amount's header."""

    header: list[str]
    places: dict[Role, list[int]]
    currency: str

    def cells(self, row: list[str], role: Role) -> list[str]:
        """Give those that are filled in."""
        return [row[at] for at in self.places.get(role, ()) if at < len(row) and row[at]]

    def cell(self, row: list[str], role: Role) -> str:
        for at in self.places.get(role, ()):
            if at < len(row) and row[at]:
                return row[at]
        return ""


def columns_of(header: list[str]) -> Columns | None:
    """Give None unless the row names a date and an amount."""
    ranked: dict[Role, list[tuple[int, str, int]]] = {}
    for at, name in enumerate(header):
        bare = folded(_UNIT.sub("", _ASIDE.sub("", name[:_LONGEST_NAME]))).replace(" ", "")
        for role, pattern in _PATTERNS.items():
            if found := pattern.fullmatch(bare):
                # Numbered memos go by their numbers, wherever they stand.
                number = re.sub(r"\D", "", bare).zfill(2)
                ranked.setdefault(role, []).append((int(str(found.lastgroup)[1:]), number, at))
                break
    places = {role: [at for *_, at in sorted(ranks)] for role, ranks in ranked.items()}
    if "debit" in places and "credit" in places:
        places.pop("amount", None)
    elif "amount" in places:
        # A second amount is the same payment in another currency.
        places["amount"] = places["amount"][:1]
    money = places.get("amount") or places.get("debit") or places.get("credit")
    if not money or "date" not in places:
        return None
    unit = _UNIT.search(header[money[0]]) or _CODE_ASIDE.search(header[money[0]])
    return Columns(header, places, currency_named(unit[1].upper()) or "" if unit else "")
