import pytest

from buddy_shared.contracts.records import as_memories
from buddy_shared.errors import InvalidError

HEADER = "Date,Description,Amount\n"


def amounts(log):
    return [record.payment.amount for record in log.records]


def days(log):
    return [record.ts.date().isoformat() for record in log.records]


@pytest.mark.parametrize(
    "content",
    [
        "Date,Description,Amount\n2024-03-25,Café Sol,-€1234.50\n",
        '\ufeffPosting Date,Payee,Debit,Credit\r\n03/25/2024,Café Sol,"€1,234.50",\r\n',
        "Date\tDetails\tPaid out (€)\tPaid in (€)\n25 Mar 24\tCafé Sol\t1234.5\t-\n".encode(
            "utf-16"
        ),
        "Konto;123\n\nBuchungstag;Empfänger;Betrag;Währung\n25.03.24;Café Sol;-1.234,50;EUR".encode(
            "latin-1"
        ),
        "Buchung;Verwendungszweck;Umsatz in EUR;Soll/Haben\n25. März 2024;Café Sol;1234,50;S\n",
        "Date opération;Libellé;Débit euros;Crédit euros\n25/03/2024;Café Sol;-1\u202f234,50;\n",
        "Fecha;Concepto;Importe;Saldo\n25-03-2024;Café Sol;1.234,50- €;7,00 €\n",
        "Data operazione;Descrizione;Uscite;Entrate;Divisa\n25/3/2024;Café Sol;1.234,50;;EUR\n",
        'Datum,Naam / Omschrijving,Af Bij,Bedrag (EUR)\n20240325,Café Sol,Af,"1234,50"\n',
        'Date|Merchant|Amount\n"March 25, 2024"|Café Sol|(EUR 1,234.50)\n',
    ],
)
def test_each_bank_s_layout_gives_the_same_record(read, content):
    log = read("a.csv", content)
    assert [record.text for record in log.records] == ["-€1,234.50 - Café Sol"]
    assert (days(log), amounts(log), log.warnings) == (["2024-03-25"], ["-1234.50"], [])
    assert log.records[0].payment.currency == "EUR"


def test_dates_that_could_be_either_way_are_asked_about(read):
    content = HEADER + "03/04/2024,Shop,-5.00\n"
    with pytest.raises(InvalidError, match=r"day or the month.*`--dates dmy` or `--dates mdy`"):
        read("a.csv", content)
    assert days(read("a.csv", content, "dmy")) == ["2024-04-03"]
    assert days(read("a.csv", content, "mdy")) == ["2024-03-04"]


def test_one_row_settles_the_order_whatever_was_asked(read):
    log = read("a.csv", HEADER + "03/04/2024,Shop,-5.00\n03/14/2024,Shop,-5.00\n", "dmy")
    assert days(log) == ["2024-03-04", "2024-03-14"]
    assert "dmy was not used" in log.warnings[0]


def test_rows_that_disagree_on_the_order_are_asked_about(read):
    with pytest.raises(InvalidError, match=r"line 2 and .* line 3"):
        read("a.csv", HEADER + "14/03/2024,Shop,-5.00\n03/14/2024,Shop,-5.00\n")


def test_a_date_that_reads_alike_both_ways_needs_no_answer(read):
    assert days(read("a.csv", HEADER + "05/05/2024,Shop,-5.00\n")) == ["2024-05-05"]


@pytest.mark.parametrize(
    ("words", "amount", "flow"),
    [
        ("CREDIT CARD PAYMENT", "-200.00", "transfer"),
        ("Online transfer to savings 1234", "-200.00", "transfer"),
        ("Umbuchung", "200.00", "transfer"),
        ("CARD PAYMENT TO GROCER", "-200.00", "spending"),
        ("CITY WATER AUTOPAY", "-200.00", "spending"),
        ("Transfer to Ann Lee", "-200.00", "spending"),
        ("Internal transfer fee", "-2.00", "spending"),
        ("Acme Ltd", "200.00", "income"),
    ],
)
def test_only_repayments_and_own_accounts_are_transfers(read, words, amount, flow):
    log = read("a.csv", f"{HEADER}2024-03-01,{words},{amount}\n2024-03-02,Shop,-1.00\n")
    assert (log.records[0].payment.amount, log.records[0].payment.flow) == (amount, flow)


def test_a_card_that_lists_purchases_as_positive_is_reversed(read):
    log = read("a.csv", HEADER + "2024-03-01,Shop,30.00\n2024-03-09,PAYMENT - THANK YOU,-30.00\n")
    assert amounts(log) == ["-30.00", "30.00"]
    assert [record.payment.flow for record in log.records] == ["spending", "transfer"]
    assert "reversed" in log.warnings[0]


def test_amounts_with_no_signs_go_by_their_words_with_a_warning(read):
    log = read("a.csv", HEADER + "2024-03-01,Shop,30.00\n2024-03-09,Acme payroll,900.00\n")
    assert amounts(log) == ["-30.00", "900.00"]
    assert "no signs" in log.warnings[0]


def test_a_balance_that_rises_shows_money_coming_in(read):
    rows = "2024-03-01,Ann,30.00,130.00\n2024-03-09,Bob,20.00,150.00\n"
    log = read("a.csv", "Date,Description,Amount,Balance\n" + rows)
    assert amounts(log) == ["30.00", "20.00"]
    assert "balance rises" in log.warnings[0]


def test_a_negative_debit_among_positive_ones_is_a_reversal(read):
    rows = "2024-03-01,A,5,\n2024-03-02,B,6,\n2024-03-03,B,-6,\n"
    assert amounts(read("a.csv", "Date,Payee,Debit,Credit\n" + rows)) == ["-5.00", "-6.00", "6.00"]


def test_other_rows_settle_the_decimal_mark(read):
    content = "Date;Payee;Amount\n2024-03-01;A;-1.234\n"
    assert amounts(read("a.csv", content + "2024-03-02;B;-2,50\n"))[0] == "-1234.00"
    assert amounts(read("a.csv", content + "2024-03-02;B;-2.50\n"))[0] == "-1.234"
    assert "read as thousands" in read("a.csv", content).warnings[0]


@pytest.mark.parametrize(
    "bad",
    [
        "2024-02-30,Shop,-1.00",
        "2024-03-01,Shop,lots",
        "2024-03-01,Shop,-1,50",
        '2024-03-01,"Shop,-1.00',
        "2024-03-01,Opening balance,100.00",
        "Total,,-3.00",
    ],
)
def test_a_bad_row_is_reported_by_its_line_and_the_rest_go_in(read, bad):
    log = read("a.csv", f'{HEADER}2024-03-01,"Two\nlines",-1.00\n{bad}\n2024-03-02,"B",-2.00\n')
    assert amounts(log) == ["-1.00", "-2.00"]
    assert [warning[:19] for warning in log.warnings] == ["Line 4 was left out"]


def test_an_overlapping_export_gives_the_same_ids(read):
    header = "Date,Status,Description,Amount,Balance\n"
    early = header + "2024-03-01,Posted,A,-1.5,10.00\n2024-03-02,Pending,B*,-2.00,\n"
    late = header + "2024-03-03,Posted,B,-2.00,7.00\n2024-03-01,Posted,A,-1.50,9.00\n"
    before, after = ({m.id for m in as_memories(read("a.csv", c).records)} for c in (early, late))
    assert (len(before & after), len(before | after)) == (1, 2)


def test_a_table_that_is_no_statement_is_refused(read):
    with pytest.raises(InvalidError, match="no header with a date and an amount"):
        read("a.csv", "Name,Phone\nAnn,123\n")


def test_numbered_memos_are_joined_in_their_order(read):
    log = read("a.csv", "Datum;Name;VWZ10;VWZ2;Betrag\n2024-03-01;Ann;Mai;Miete;-5,00\n")
    assert log.records[0].text == "-5.00 - Ann (Miete Mai)"


def test_years_of_two_digits_that_may_come_first_are_asked_about(read):
    content = HEADER + "24-03-01,Shop,-5.00\n24-03-02,Shop,-5.00\n"
    with pytest.raises(InvalidError, match=r'the year, the day or the month.*"24-03-01" on line 2'):
        read("a.csv", content)
    assert days(read("a.csv", content, "dmy")) == ["2001-03-24", "2002-03-24"]
    new_year = HEADER + "24-12-23,Shop,-5.00\n24-01-24,Shop,-5.00\n"
    assert days(read("a.csv", new_year)) == ["2023-12-24", "2024-01-24"]


def test_empty_rows_above_the_header_and_a_header_in_another_case_below_it_are_passed_over(read):
    row = "2024-03-01,Shop,-5.00\n"
    log = read("a.csv", "My account\n" + ",,\n" * 80 + HEADER + row + HEADER.upper() + row)
    assert (amounts(log), log.warnings) == (["-5.00"] * 2, [])
