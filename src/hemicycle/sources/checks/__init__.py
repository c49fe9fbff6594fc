"""Ballots to records: members, roll calls, dates, absences and totals."""
